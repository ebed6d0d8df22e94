// Typed access to the page.
/* exported element, embedded, setText, isShortcut, isTyping, start */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

/** @param {string} id */
function embedded(id) {
  return JSON.parse(element(id, HTMLScriptElement).text);
}

/**
 * Leaves the same text alone, which a screen reader would otherwise announce again.
 * @param {string} id
 * @param {string} text
 */
function setText(id, text) {
  const holder = element(id, HTMLElement);
  if (holder.textContent !== text) holder.textContent = text;
}

/**
 * Whether a key belongs to a field or a dialog.
 * @param {Event} event
 */
function isTyping({ target }) {
  return target instanceof Element && target.closest("dialog, textarea, input[type=text], input[type=number]") !== null;
}

/**
 * Whether a key belongs to the browser.
 * @param {KeyboardEvent} event
 */
function isShortcut(event) {
  return event.ctrlKey || event.metaKey || event.altKey;
}

/**
 * Runs a page's set-up, and says so on the page if it fails.
 * @param {() => Promise<void>} setUp
 */
async function start(setUp) {
  const status = element("status", HTMLElement);
  try {
    await setUp();
    status.hidden = true;
    document.body.dataset.ready = "";
  } catch (error) {
    status.textContent = `The map could not be drawn: ${error}`;
    throw error;
  }
}

// The strip that shows a search's deque or priority queue, from its front to its back.
/* exported showWaiting */

/** A queue too long for the strip keeps this many at its back, where a deque takes its costly cells. */
const KEPT_AT_BACK = 2;

/**
 * @param {WaitingPayload | null} waiting
 * @param {WaitingPayload | null} before The same a step earlier, to pick out what is new.
 */
function showWaiting(waiting, before) {
  const strip = document.getElementById("waiting");
  if (!strip) return;
  strip.classList.toggle("idle", !waiting);
  if (!waiting) return;
  const { entries, leftOut } = waiting;
  const list = element("waiting-cells", HTMLElement);

  const old = new Set(before?.entries.map(String));
  const items = entries.map((entry) => {
    const item = waitingItem(String(entry[0]), `cost ${entry[1]}`);
    // One that comes up from among those left out is not new.
    item.classList.toggle("new", !old.has(String(entry)) && !before?.leftOut);
    return item;
  });
  const back = leftOut > 0 ? [] : items.splice(Math.max(1, items.length - KEPT_AT_BACK));
  for (let hidden = leftOut; ; hidden++) {
    const gap = hidden > 0 ? [waitingItem(`+${hidden}`, "more", "gap")] : [];
    list.replaceChildren(...items, ...gap, ...back);
    if (list.scrollWidth <= list.clientWidth || items.length + back.length <= 1) break;
    if (items.length > 1) items.pop();
    else back.shift();
  }
  if (entries.length === 0) list.replaceChildren(waitingItem("empty", "", "gap"));
}

/**
 * @param {string} title
 * @param {string} detail
 */
function waitingItem(title, detail, className = "") {
  const item = Object.assign(document.createElement("li"), { className });
  item.append(Object.assign(document.createElement("b"), { textContent: title }), " ", detail);
  return item;
}

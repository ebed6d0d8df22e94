// Steps through a method, on the very page that `landbridge explain` writes, in a frame.
/* exported offerLessons */

/** @param {Playground} playground */
function offerLessons(playground) {
  const background = new Background(playground.engine);
  const dialog = element("lesson", HTMLDialogElement);
  const holder = element("lesson-frame", HTMLElement);
  const clear = () => {
    background.abandon();
    holder.replaceChildren();
  };

  /** @param {string} method */
  async function teach(method) {
    clear();
    element(`method-${method}`, HTMLInputElement).checked = true;
    setText("lesson-status", "Recording the steps…");
    if (!dialog.open) dialog.showModal();
    try {
      const page = await background.call("lesson", JSON.stringify(playground.board), method === "plain", FULL_EFFORT);
      holder.append(framed(page, () => dialog.close()));
      setText("lesson-status", "");
    } catch (error) {
      setText("lesson-status", messageOf(error));
    }
  }

  for (const method of ["plain", "fast"]) {
    element(`teach-${method}`, HTMLButtonElement).onclick = () => teach(method);
    element(`method-${method}`, HTMLInputElement).onchange = () => teach(method);
  }
  // The event comes late, perhaps after the dialog has opened again.
  dialog.onclose = () => dialog.open || clear();
}

/**
 * @param {string} page
 * @param {() => void} close
 */
function framed(page, close) {
  const frame = document.createElement("iframe");
  frame.title = "The steps";
  frame.dataset.theme = document.documentElement.dataset.theme;
  frame.srcdoc = page;
  frame.onload = () => {
    frame.contentWindow?.addEventListener("keydown", ({ key }) => key === "Escape" && close());
    frame.contentWindow?.focus();
  };
  return frame;
}

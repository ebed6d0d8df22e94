// Brings in a grid that is pasted, opened or dropped. The engine's readers make sense of it.
/* exported offerImport */

/** The fields that are rules about values. The others say how to read the file. */
const RULE_FIELDS = ["land", "barrier", "portals", "costs"];

/**
 * The study's options, from the fields that are filled in.
 * @param {HTMLFormElement} form
 */
function readingOptions(form) {
  /** @type {Record<"rules" | "read", Record<string, unknown>>} */
  const { rules, read } = { rules: {}, read: {} };
  for (const [name, entry] of new FormData(form)) {
    const text = String(entry);
    if (text.trim() === "") continue;
    if (RULE_FIELDS.includes(name)) rules[name] = text;
    else read[name] = name === "band" ? Number(text) : text === "yes" ? true : text === "no" ? false : text;
  }
  return { ...rules, read };
}

/**
 * The grid that was read, with the question that it or the last board suggests.
 * @param {Board} last
 * @param {Reading} reading
 * @returns {Board}
 */
function importedBoard(last, { rows, cols, values, costs, start, target }) {
  const [a, b, c] = blankBoard(rows, cols).ends;
  const isRoute = Boolean(start && target) || (removesLand(last) && values.some((value) => value >= VALUE.portal));
  const ends = [start ?? a, target ?? b, c];
  return { ...last, goal: isRoute ? "route" : last.goal, maxJumps: null, rows, cols, ends, values, costs };
}

/** @param {Playground} playground */
function offerImport(playground) {
  const dialog = element("importer", HTMLDialogElement);
  const form = element("import-form", HTMLFormElement);
  const pasted = element("pasted", HTMLTextAreaElement);
  const picker = element("file", HTMLInputElement);
  const open = () => dialog.open || dialog.showModal();

  async function load() {
    const file = picker.files?.[0] ?? new File([pasted.value], "the pasted text");
    try {
      // One byte past the limit is enough to be refused.
      const bytes = new Uint8Array(await file.slice(0, playground.engine.maxFileBytes + 1).arrayBuffer());
      const reading = playground.engine.read(file.name, bytes, readingOptions(form));
      setText("import-error", "");
      dialog.close();
      playground.load(importedBoard(playground.board, reading));
      playground.tell(reading.notes.join("\n"));
    } catch (error) {
      setText("import-error", messageOf(error));
      open();
      element("import-error", HTMLElement).scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {DataTransfer | null} transfer What was pasted or dropped on the page. */
  function receive(transfer) {
    if (!transfer) return;
    // Rules that were set for another grid would misread this one, unseen.
    if (!dialog.open) form.reset();
    // A spreadsheet's cells come both as text and as a picture of them.
    pasted.value = transfer.getData("text/plain");
    if (pasted.value) picker.value = "";
    else picker.files = transfer.files;
    load();
  }

  element("import", HTMLButtonElement).onclick = open;
  element("import-cancel", HTMLButtonElement).onclick = () => dialog.close();
  pasted.oninput = () => (picker.value = "");
  // Choosing the same file again must count as a change.
  picker.onclick = () => void (picker.value = "");
  picker.onchange = () => {
    pasted.value = "";
    load();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    load();
  };
  addEventListener("paste", (event) => {
    if (isTyping(event)) return;
    event.preventDefault();
    receive(event.clipboardData);
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    receive(event.dataTransfer);
  });
}

// Ties the buttons, fields and shortcuts to the playground, and starts it.

/** @param {string} name */
function radios(name) {
  return [...document.getElementsByName(name)].filter((radio) => radio instanceof HTMLInputElement);
}

function usableBrushes() {
  return radios("brush").filter((brush) => !brush.closest("[hidden]"));
}

/**
 * An element's `data-goals` lists the questions that it serves, and its `data-mode` says who gives the answer.
 * @param {Playground} playground
 */
function showControls({ board, marks, history }) {
  const mode = marks ? "challenge" : "draw";
  for (const part of document.querySelectorAll("[data-goals], [data-mode]")) {
    const goals = part.getAttribute("data-goals")?.split(" ") ?? [board.goal];
    part.toggleAttribute("hidden", !goals.includes(board.goal) || (part.getAttribute("data-mode") ?? mode) !== mode);
  }
  document.body.classList.toggle("cutting", removesLand(board));
  if (!usableBrushes().some((brush) => brush.checked)) usableBrushes()[0].checked = true;
  for (const radio of radios("goal")) radio.checked = radio.value === board.goal;
  element("undo", HTMLButtonElement).disabled = history.states.undo.length === 0;
  element("redo", HTMLButtonElement).disabled = history.states.redo.length === 0;
  element("diagonals", HTMLInputElement).checked = board.diagonals;
  element("max-jumps", HTMLInputElement).value = String(board.maxJumps ?? "");
  element("rows", HTMLInputElement).valueAsNumber = board.rows;
  element("cols", HTMLInputElement).valueAsNumber = board.cols;
  element("map", HTMLCanvasElement).ariaLabel = `Grid of ${board.rows} by ${board.cols}`;
}

/**
 * Passes on a field's number, or null for none. One that the field does not allow is refused, and put back.
 * @param {Playground} playground
 * @param {string} id
 * @param {(number: number | null) => void} accept
 */
function onNumber(playground, id, accept) {
  const field = element(id, HTMLInputElement);
  field.onfocus = () => (field.defaultValue = field.value);
  field.onchange = () => {
    if (field.checkValidity()) {
      field.defaultValue = field.value;
      return accept(field.value === "" ? null : field.valueAsNumber);
    }
    playground.tell(`${field.ariaLabel}: ${field.validationMessage}`);
    field.value = field.defaultValue;
  };
}

/** @param {Playground} playground */
function wireButtons(playground) {
  const { engine } = playground;
  /** @type {(action: () => void, next: string) => () => void} A button that hides itself hands on the focus. */
  const thenFocus = (action, next) => () => {
    action();
    element(next, HTMLElement).focus({ preventScroll: true });
  };
  const actions = {
    undo: () => playground.travel("undo"),
    redo: () => playground.travel("redo"),
    random: () => playground.load(engine.randomise(playground.board)),
    clear: () => playground.load(blankBoard(playground.board.rows, playground.board.cols)),
    share: () => playground.address.copy(),
    challenge: thenFocus(() => playground.startChallenge(), "map"),
    "show-answer": thenFocus(() => playground.endChallenge(), "challenge"),
    hint: () => playground.hint(),
    "clear-marks": () => playground.clearMarks(),
  };
  for (const [id, action] of Object.entries(actions)) element(id, HTMLButtonElement).onclick = action;
}

/** @param {Playground} playground */
function wireFields(playground) {
  for (const radio of radios("goal")) {
    radio.onchange = () => playground.replace({ goal: /** @type {Goal} */ (radio.value) });
  }
  const diagonals = element("diagonals", HTMLInputElement);
  diagonals.onchange = () => playground.replace({ diagonals: diagonals.checked });
  onNumber(playground, "max-jumps", (maxJumps) => playground.replace({ maxJumps }));
  onNumber(playground, "brush-cost", () => playground.tell(""));
  for (const side of ["rows", "cols"]) {
    element(side, HTMLInputElement).max = String(playground.engine.maxSide);
    onNumber(playground, side, (length) => {
      const wanted = { ...playground.board, [side]: length };
      playground.replace(resized(playground.board, wanted.rows, wanted.cols));
    });
  }

  const examples = element("examples", HTMLSelectElement);
  examples.append(...EXAMPLES.map(({ name }) => new Option(name)));
  examples.onchange = () => playground.load(exampleBoard(EXAMPLES[examples.selectedIndex - 1]));
  // The menu keeps its place while the arrow keys go through it, and later offers the same example again.
  examples.onblur = () => (examples.selectedIndex = 0);
}

/** @param {Playground} playground */
function wireShortcuts(playground) {
  addEventListener("keydown", (event) => {
    if (isTyping(event) || event.altKey) return;
    const key = event.key.toLowerCase();
    if (isShortcut(event)) {
      if (key !== "z" && key !== "y") return;
      event.preventDefault();
      return playground.travel(key === "y" || event.shiftKey ? "redo" : "undo");
    }
    if (event.target instanceof HTMLSelectElement) return;
    const brush = usableBrushes().find((brush) => brush.getAttribute("aria-keyshortcuts")?.toLowerCase() === key);
    if (brush) brush.checked = true;
  });
}

start(async () => {
  const playground = new Playground(await loadEngine(), exampleBoard(EXAMPLES[0]), showControls);
  wireButtons(playground);
  wireFields(playground);
  wireShortcuts(playground);
  listenForStrokes(playground);
  offerImport(playground);
  offerLessons(playground);
  playground.refresh();
  playground.address.read();
  // The example that a link replaced is not the user's to go back to.
  playground.boardHistory = new UndoStack();
  showControls(playground);
});

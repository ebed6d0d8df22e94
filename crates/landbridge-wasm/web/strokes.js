// Turns a mouse, a finger, a pen or the keys into strokes over the board's cells.
/* exported listenForStrokes */

/**
 * The cells after `from`, up to `to`, each sharing a side with the last, so that a quick stroke leaves no gap.
 * @param {Point} from
 * @param {Point} to
 */
function cellsAlong([row, col], to) {
  const [down, across] = [to[0] - row, to[1] - col];
  const length = Math.abs(down) + Math.abs(across);
  return Array.from({ length }, (_, index) => {
    const rows = Math.round(((index + 1) * Math.abs(down)) / length);
    return /** @type {Point} */ ([row + rows * Math.sign(down), col + (index + 1 - rows) * Math.sign(across)]);
  });
}

class Strokes {
  /** @param {Playground} playground */
  constructor(playground) {
    this.playground = playground;
    /** @type {Point} */
    this.cursor = [0, 0];
    /** @type {{tool: Tool, before: string, hasMoved: boolean} | null} */
    this.stroke = null;
  }

  /**
   * Whether a cell is on the board.
   * @param {Point} cell
   */
  holds([row, col]) {
    return row >= 0 && col >= 0 && row < this.playground.board.rows && col < this.playground.board.cols;
  }

  /** @param {Point} cell */
  moveTo(cell) {
    const { playground, stroke } = this;
    const passed = cellsAlong(this.cursor, cell).filter((cell) => this.holds(cell));
    this.cursor = cell;
    playground.view.showCursor(this.holds(cell) ? brushBounds(playground.board, cell) : null);
    if (!stroke || passed.length === 0) return;
    stroke.hasMoved = true;
    passed.forEach(stroke.tool.apply);
    playground.preview();
  }

  /** @param {boolean} erases */
  begin(erases) {
    const { playground, cursor } = this;
    if (this.stroke || !this.holds(cursor) || chosenBrush() === "pan") return;
    const { board, marks } = playground;
    const tool = marks ? markingTool(board, marks, cursor, erases) : boardTool(board, cursor, erases);
    this.stroke = { tool, before: playground.snapshot(), hasMoved: false };
    playground.isStroking = true;
    tool.apply(cursor);
    playground.preview();
  }

  /** @param {boolean} isKept */
  end(isKept) {
    const { playground, stroke } = this;
    if (!stroke) return;
    this.stroke = null;
    playground.isStroking = false;
    if (!isKept) return playground.restore(stroke.before);
    if (!stroke.hasMoved) stroke.tool.tap?.();
    playground.commit(stroke.before);
  }
}

/** @param {Playground} playground */
function listenForStrokes(playground) {
  const strokes = new Strokes(playground);
  const middleButton = 4;
  steer(playground.view, (event) => chosenBrush() === "pan" || event.buttons === middleButton);
  strokeByPointer(strokes, playground.view);
  strokeByKeys(strokes, playground.view);
}

/**
 * @param {Strokes} strokes
 * @param {BoardView} view
 */
function strokeByPointer(strokes, view) {
  const { canvas, camera } = view;
  /** @param {PointerEvent} event */
  const follow = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    const [row, col] = camera.at(event.clientX - left, event.clientY - top).map(Math.floor);
    strokes.moveTo([row, col]);
  };
  canvas.addEventListener("pointerdown", (event) => {
    // A second finger makes it a pinch.
    if (!event.isPrimary) return strokes.end(false);
    // The brush's cost is taken when its field loses the focus.
    canvas.focus({ preventScroll: true });
    follow(event);
    if (event.button === 0 || event.button === 2) strokes.begin(event.button === 2);
  });
  canvas.addEventListener("pointermove", (event) => event.isPrimary && follow(event));
  canvas.addEventListener("pointerup", () => strokes.end(true));
  canvas.addEventListener("pointercancel", () => strokes.end(false));
  canvas.addEventListener("pointerleave", () => view.showCursor(null));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}

/**
 * @param {Strokes} strokes
 * @param {BoardView} view
 */
function strokeByKeys(strokes, view) {
  const { canvas, camera } = view;
  /** @type {Record<string, boolean | undefined>} */
  const erasing = { " ": false, Enter: false, Backspace: true, Delete: true };
  /** @param {number[]} step */
  const walk = ([right, down]) => {
    const row = Math.min(camera.rows - 1, Math.max(0, strokes.cursor[0] + down));
    const col = Math.min(camera.cols - 1, Math.max(0, strokes.cursor[1] + right));
    strokes.moveTo([row, col]);
  };
  canvas.addEventListener("keydown", (event) => {
    if (isShortcut(event) || event.shiftKey) return;
    const [step, erases] = [PAN_KEYS[event.key], erasing[event.key]];
    if (!step && erases === undefined) return;
    event.preventDefault();
    walk(step ?? [0, 0]);
    if (erases !== undefined && !event.repeat) strokes.begin(erases);
    view.reveal(strokes.cursor);
  });
  canvas.addEventListener("keyup", ({ key }) => {
    if (erasing[key] === undefined) return;
    strokes.end(true);
    view.reveal(strokes.cursor);
  });
  canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && walk([0, 0]));
  canvas.addEventListener("blur", () => {
    strokes.end(true);
    view.showCursor(null);
  });
}

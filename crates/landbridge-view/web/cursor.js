// The keyboard's cursor, which the arrows move from cell to cell while the map has the focus.
/* exported KeyCursor */

/** @type {Point[]} */
const GRID_STEPS = [[0, 1], [0, -1], [1, 0], [-1, 0]];

class KeyCursor {
  /** @param {MapView} view */
  constructor(view) {
    this.view = view;
    /** @type {Point | null} */
    this.cell = null;
    const { canvas } = view;
    canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && this.show(this.inSight()));
    canvas.addEventListener("blur", () => view.showCursor(null));
    canvas.addEventListener("keydown", (event) => {
      const direction = PAN_KEYS[event.key];
      if (!direction || event.shiftKey || isShortcut(event)) return;
      event.preventDefault();
      this.step(direction);
    });
    // Other keys pan and zoom, and may leave it behind.
    canvas.addEventListener("keyup", () => view.cursor && this.show(this.inSight()));
  }

  /** Its cell or, if that is out of sight, the middle one. */
  inSight() {
    const { camera } = this.view;
    if (this.cell && camera.shows(...centreOf(camera, this.cell))) return this.cell;
    return camera.cellAt(camera.width / 2, camera.height / 2) ?? /** @type {Point} */ ([0, 0]);
  }

  /** @param {[right: number, down: number]} direction */
  step([right, down]) {
    const { camera, ground } = this.view;
    const [xByCol, yByCol, xByRow, yByRow] = camera.axes;
    /** @param {Point} step How nearly it goes that way on the screen. */
    const along = ([rows, cols]) => {
      const [x, y] = [cols * xByCol + rows * xByRow, cols * yByCol + rows * yByRow];
      return (x * right + y * down) / Math.hypot(x, y);
    };
    const best = GRID_STEPS.reduce((best, step) => (along(step) > along(best) ? step : best));
    const [row, col] = this.inSight().map((at, axis) => at + best[axis] * ground.map.block);
    if (row >= 0 && col >= 0 && row < camera.rows && col < camera.cols) this.show([row, col]);
  }

  /** @param {Point} cell */
  show(cell) {
    this.cell = cell;
    this.view.showCursor([...cell, ...cell]);
    this.view.reveal(cell);
  }
}

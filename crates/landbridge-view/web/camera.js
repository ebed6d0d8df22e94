// Which part of the grid is in view. Screen positions are CSS pixels from the map's top left.
/* exported Camera */

const LARGEST_CELL = 120;
/** The room for row and column numbers around the whole grid. */
const RULER = 18;

class Camera {
  /**
   * @param {number} rows
   * @param {number} cols
   * @param {Axes} axes
   */
  constructor(rows, cols, axes = [1, 0, 0, 1]) {
    this.rows = rows;
    this.cols = cols;
    this.axes = axes;
    this.width = 1;
    this.height = 1;
    /** Screen pixels along a cell's shorter side. */
    this.scale = 0;
    /** The grid position at the middle of the screen. */
    this.row = rows / 2;
    this.col = cols / 2;
  }

  /** Whether rows lie level on the screen, and columns upright. */
  get isLevel() {
    return this.axes[1] === 0 && this.axes[2] === 0;
  }

  /**
   * The scale at which so many rows and columns fit the screen, less a margin.
   * @param {number} rows
   * @param {number} cols
   * @param {number} margin
   */
  scaleToFit(rows, cols, margin) {
    const [wide, tall] = this.extent(rows, cols);
    return Math.min(Math.max(1, this.width - margin) / wide, Math.max(1, this.height - margin) / tall);
  }

  /**
   * The width and height of the box around so many rows and columns, at a scale of 1.
   * @param {number} rows
   * @param {number} cols
   */
  extent(rows, cols) {
    const [xByCol, yByCol, xByRow, yByRow] = this.axes.map(Math.abs);
    return [cols * xByCol + rows * xByRow, cols * yByCol + rows * yByRow];
  }

  /** The scale at which the whole grid shows. */
  get fitting() {
    return Math.min(LARGEST_CELL * 0.9, this.scaleToFit(this.rows, this.cols, 2 * RULER + 8));
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    const whole = this.scale <= this.fitting;
    this.width = Math.max(1, width);
    this.height = Math.max(1, height);
    this.look(this.row, this.col, whole ? 0 : this.scale);
  }

  /**
   * Shows the whole of a grid of another size.
   * @param {number} rows
   * @param {number} cols
   */
  cover(rows, cols) {
    this.rows = rows;
    this.cols = cols;
    this.look(0, 0, 0);
  }

  /**
   * Centres on a grid position, as nearly as the grid's edges allow.
   * @param {number} row
   * @param {number} col
   * @param {number} scale
   */
  look(row, col, scale) {
    this.scale = Math.min(LARGEST_CELL, Math.max(this.fitting, scale));
    const whole = this.scale === this.fitting;
    this.row = whole ? this.rows / 2 : Math.min(this.rows - 0.5, Math.max(0.5, row));
    this.col = whole ? this.cols / 2 : Math.min(this.cols - 0.5, Math.max(0.5, col));
  }

  /**
   * Shows some cells, with enough around them to tell where they are.
   * @param {Bounds} bounds
   */
  frame([top, left, bottom, right]) {
    const scale = 0.5 * this.scaleToFit(bottom - top + 1, right - left + 1, 0);
    this.look((top + bottom + 1) / 2, (left + right + 1) / 2, Math.min(scale, 28));
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.look(...this.at(this.width / 2 + right, this.height / 2 + down), this.scale);
  }

  /**
   * Zooms, keeping what lies at a screen position in place.
   * @param {number} factor
   */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const [row, col] = this.at(x, y);
    this.look(row, col, this.scale * factor);
    this.pan(this.width / 2 - x, this.height / 2 - y);
  }

  /**
   * The grid position at a screen position.
   * @param {number} x
   * @param {number} y
   * @returns {Point}
   */
  at(x, y) {
    const [xByCol, yByCol, xByRow, yByRow] = this.axes;
    const [right, down] = [x - this.width / 2, y - this.height / 2];
    const area = (xByCol * yByRow - xByRow * yByCol) * this.scale;
    return [this.row + (down * xByCol - right * yByCol) / area, this.col + (right * yByRow - down * xByRow) / area];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Point | null} The cell at a screen position, if it is on the grid.
   */
  cellAt(x, y) {
    const [row, col] = this.at(x, y).map(Math.floor);
    return row < 0 || col < 0 || row >= this.rows || col >= this.cols ? null : [row, col];
  }

  /**
   * The screen position of a grid position.
   * @param {number} row
   * @param {number} col
   * @returns {[x: number, y: number]}
   */
  project(row, col) {
    const { axes } = this;
    const down = (row - this.row) * this.scale;
    const right = (col - this.col) * this.scale;
    return [this.width / 2 + right * axes[0] + down * axes[2], this.height / 2 + right * axes[1] + down * axes[3]];
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  shows(x, y) {
    return x >= 0 && y >= 0 && x <= this.width && y <= this.height;
  }

  /**
   * Adds the outline of some cells to a path.
   * @param {CanvasPath} path
   * @param {Bounds} bounds
   */
  trace(path, [top, left, bottom, right], margin = 0) {
    const [above, before, below, after] = [top - margin, left - margin, bottom + 1 + margin, right + 1 + margin];
    path.moveTo(...this.project(above, before));
    for (const [row, col] of [[above, after], [below, after], [below, before], [above, before]]) {
      path.lineTo(...this.project(row, col));
    }
  }
}

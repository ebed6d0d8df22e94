// Which part of the grid is in view. Screen positions are CSS pixels from the map's top left.
/* exported Camera */

const LARGEST_CELL = 120;
/** The room for row and column numbers around the whole grid. */
const RULER = 18;

class Camera {
  /**
   * @param {number} rows
   * @param {number} cols
   */
  constructor(rows, cols) {
    this.rows = rows;
    this.cols = cols;
    this.width = 1;
    this.height = 1;
    /** Screen pixels along a cell's side. */
    this.scale = 0;
    /** The grid position at the middle of the screen. */
    this.row = rows / 2;
    this.col = cols / 2;
  }

  /** The scale at which the whole grid shows. */
  get fitting() {
    const [width, height] = [this.width, this.height].map((side) => Math.max(1, side - 2 * RULER - 8));
    return Math.min(LARGEST_CELL * 0.9, width / this.cols, height / this.rows);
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

  /** @param {Bounds} bounds */
  frame([top, left, bottom, right]) {
    const scale = 0.7 * Math.min(this.width / (right - left + 1), this.height / (bottom - top + 1));
    this.look((top + bottom + 1) / 2, (left + right + 1) / 2, Math.min(scale, 28));
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.look(this.row + down / this.scale, this.col + right / this.scale, this.scale);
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
   * @param {number} x
   * @param {number} y
   * @returns {Point}
   */
  at(x, y) {
    return [this.row + (y - this.height / 2) / this.scale, this.col + (x - this.width / 2) / this.scale];
  }

  /** @param {number} col */
  x(col) {
    return this.width / 2 + (col - this.col) * this.scale;
  }

  /** @param {number} row */
  y(row) {
    return this.height / 2 + (row - this.row) * this.scale;
  }
}

// A board's cells and ends, as plain data. src/board.rs is the engine's side of it.
/* exported VALUE, END_NAMES, blankBoard, resized, removesLand, usedEnds, indexOf, isSameCell, paidValue, isMarkable */

/** Each value from `portal` up is a group of portals. */
const VALUE = { barrier: -1, water: 0, land: 1, portal: 2 };
const END_NAMES = ["A", "B", "C"];

/**
 * Open water, with the ends in three corners.
 * @param {number} rows
 * @param {number} cols
 * @returns {Pick<Board, "rows" | "cols" | "ends" | "values" | "costs">}
 */
function blankBoard(rows, cols) {
  const [values, costs] = [VALUE.water, 1].map((number) => Array(rows * cols).fill(number));
  return { rows, cols, ends: [[0, 0], [rows - 1, cols - 1], [rows - 1, 0]], values, costs };
}

/**
 * Cropped, or with more water, at the bottom and the right.
 * @param {Board} board
 * @param {number} rows
 * @param {number} cols
 * @returns {Board}
 */
function resized(board, rows, cols) {
  const { values, costs } = blankBoard(rows, cols);
  for (let row = 0; row < Math.min(rows, board.rows); row++) {
    for (let col = 0; col < Math.min(cols, board.cols); col++) {
      values[row * cols + col] = board.values[row * board.cols + col];
      costs[row * cols + col] = board.costs[row * board.cols + col];
    }
  }
  /** @type {Point[]} */
  const ends = board.ends.map(([row, col]) => [Math.min(row, rows - 1), Math.min(col, cols - 1)]);
  return { ...board, rows, cols, ends, values, costs };
}

/** @param {Board} board */
function removesLand({ goal }) {
  return goal === "split" || goal === "separate";
}

/**
 * The kind of cell that the question pays for.
 * @param {Board} board
 */
function paidValue(board) {
  return removesLand(board) ? VALUE.land : VALUE.water;
}

/** @param {Board} board */
function usedEnds({ goal, ends }) {
  return ends.slice(0, { join: 0, places: 3, route: 2, split: 0, separate: 2 }[goal]);
}

/**
 * @param {Board} board
 * @param {Point} cell
 */
function indexOf({ cols }, [row, col]) {
  return row * cols + col;
}

/**
 * @param {Point} cell
 * @param {Point} other
 */
function isSameCell(cell, other) {
  return cell[0] === other[0] && cell[1] === other[1];
}

/**
 * Whether an answer may take a cell.
 * @param {Board} board
 * @param {Point} cell
 */
function isMarkable(board, cell) {
  const isSpared = removesLand(board) && usedEnds(board).some((end) => isSameCell(end, cell));
  return board.values[indexOf(board, cell)] === paidValue(board) && !isSpared;
}

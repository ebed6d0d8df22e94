// What a stroke does to the board, or to the marks on it.
/* exported chosenBrush, brushBounds, boardTool, markingTool */

/**
 * @typedef {object} Tool One stroke's work.
 * @property {(cell: Point) => void} apply Called for each cell that the stroke passes.
 * @property {() => void} [tap] Called at the end, if the stroke never left its first cell.
 */

function chosenBrush() {
  return document.querySelector("[name=brush]:checked")?.getAttribute("value") ?? "land";
}

/**
 * The cells under the brush.
 * @param {Board} board
 * @param {Point} cell
 * @returns {Bounds}
 */
function brushBounds({ rows, cols }, [row, col]) {
  const isWide = ["land", "water", "barrier", "cost"].includes(chosenBrush());
  const reach = isWide ? (Number(element("brush-size", HTMLSelectElement).value) - 1) / 2 : 0;
  const [top, left] = [Math.max(0, row - reach), Math.max(0, col - reach)];
  return [top, left, Math.min(rows - 1, row + reach), Math.min(cols - 1, col + reach)];
}

/**
 * The value and the cost that a brush leaves.
 * @param {Board} board
 * @param {string} brush
 */
function paintOf(board, brush) {
  switch (brush) {
    case "land":
    case "water":
    case "barrier":
      return [VALUE[brush], 1];
    case "portal":
      return [Number(element("portal-group", HTMLSelectElement).value), 1];
    default:
      return [paidValue(board), element("brush-cost", HTMLInputElement).valueAsNumber];
  }
}

/**
 * @param {Board} board
 * @param {Point} first
 * @param {boolean} erases
 * @returns {Tool}
 */
function boardTool(board, first, erases) {
  const brush = erases ? "water" : chosenBrush();
  const grabbed = erases ? -1 : usedEnds(board).findIndex((end) => isSameCell(end, first));
  const end = END_NAMES.includes(brush) ? END_NAMES.indexOf(brush) : grabbed;
  /** @param {Point} cell */
  const moveEnd = (cell) => void (board.ends[end] = cell);
  if (END_NAMES.includes(brush)) return { apply: moveEnd };

  /** @type {(cell: Point, paint: number[]) => void} */
  const fill = (cell, [value, cost]) => {
    const [top, left, bottom, right] = brushBounds(board, cell);
    for (let row = top; row <= bottom; row++) {
      board.values.fill(value, row * board.cols + left, row * board.cols + right + 1);
      board.costs.fill(cost, row * board.cols + left, row * board.cols + right + 1);
    }
  };
  const paint = paintOf(board, brush);
  const [top, left, bottom, right] = brushBounds(board, first);
  const index = indexOf(board, first);
  const isFinest = top === bottom && left === right;
  // A tap of the finest brush on its own paint takes that paint off again.
  const toggles = isFinest && board.values[index] === paint[0] && board.costs[index] === paint[1];
  const bare = [brush === "cost" ? paidValue(board) : VALUE.water, 1];
  const tap = () => fill(first, toggles ? bare : paint);
  // Any brush drags an end, and a tap paints under it.
  return { apply: end >= 0 ? moveEnd : (cell) => fill(cell, paint), tap };
}

/**
 * A stroke that starts on a mark clears marks, and any other makes them.
 * @param {Board} board
 * @param {Point[]} marks
 * @param {Point} first
 * @param {boolean} erases
 * @returns {Tool}
 */
function markingTool(board, marks, first, erases) {
  const clears = erases || marks.some((mark) => isSameCell(mark, first));
  return {
    apply(cell) {
      const position = marks.findIndex((mark) => isSameCell(mark, cell));
      if (clears && position >= 0) marks.splice(position, 1);
      if (!clears && position < 0 && isMarkable(board, cell)) marks.push(cell);
    },
  };
}

// Draws the cells in view as the graph that the solver works on.
/* exported isNode, drawGraph */

/**
 * A cut's graph is the land that is left. A search's is every cell that it can enter.
 * @param {MapView} view
 * @param {number} pixel
 */
function isNode({ ground, drawing }, pixel) {
  const kind = ground.kind(pixel);
  return ground.map.shadeLand ? kind === KIND.land && !drawing.removed(pixel) : kind !== KIND.barrier;
}

/**
 * Whether an edge leads from a node to the cell a step away.
 * @param {MapView} view
 * @param {Point} cell
 * @param {Point} step
 */
function hasEdge(view, [row, col], [down, right]) {
  const { width, height, kind, map } = view.ground;
  const pixel = row * width + col;
  if (row + down >= height || col + right < 0 || col + right >= width) return false;
  if (!isNode(view, pixel + down * width + right)) return false;
  if (map.shadeLand || down === 0 || right === 0) return true;
  const corners = [pixel + right, pixel + down * width];
  return corners.filter((corner) => kind(corner) === KIND.barrier).length <= map.barrierCorners;
}

/**
 * @param {MapView} view
 * @param {Visible} visible
 * @returns {boolean} Whether any node is on the screen.
 */
function drawGraph(view, { size, each }) {
  const { context, camera, ground, colours } = view;
  /** @type {Point[]} */
  const steps = [[0, 1], [1, 0]];
  if (ground.map.diagonals) steps.push([1, 1], [1, -1]);
  context.strokeStyle = colours.css[ground.map.tones.ink];
  context.lineWidth = Math.max(1, size / 28);
  each((pixel, x, y, row, col) => {
    if (!isNode(view, pixel)) return;
    context.beginPath();
    for (const [down, right] of steps.filter((step) => hasEdge(view, [row, col], step))) {
      context.moveTo(x, y);
      context.lineTo(...camera.project((row + down + 0.5) * ground.map.block, (col + right + 0.5) * ground.map.block));
    }
    context.stroke();
  });
  let seen = false;
  each((pixel, x, y) => {
    if (!isNode(view, pixel)) return;
    seen ||= camera.shows(x, y);
    context.fillStyle = `rgb(${colours.mix(washAt(view, pixel), ground.tone(pixel)).join(" ")})`;
    context.beginPath();
    context.arc(x, y, size * 0.33, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  });
  return seen;
}

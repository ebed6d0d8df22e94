// Draws a graph's links and nodes.
/* exported loadNetwork, drawNetwork, linksAt */

/** With more links than this in view, they are drawn thinner. */
const ROOMY_LINKS = 150;

/** @param {GraphPayload} graph */
async function loadNetwork(graph) {
  const [allRows, allCols] = await Promise.all([graph.rows, graph.cols].map(unpackIntegers));
  let taken = 0;
  const links = graph.links.map(([cells, number, share, tone, inTree]) => {
    const [rows, cols] = [allRows, allCols].map((all) => all.subarray(taken, taken + cells));
    taken += cells;
    /** @type {Bounds} */
    const bounds = [Infinity, Infinity, 0, 0];
    rows.forEach((row, at) => {
      [bounds[0], bounds[1]] = [Math.min(bounds[0], row), Math.min(bounds[1], cols[at])];
      [bounds[2], bounds[3]] = [Math.max(bounds[2], row), Math.max(bounds[3], cols[at])];
    });
    return { rows, cols, bounds, number, share, tone, inTree };
  });
  return { ...graph, links };
}

/** @typedef {Awaited<ReturnType<typeof loadNetwork>>} Network */

/**
 * The links that pass through a cell, the highest first.
 * @param {Network} network
 * @param {Point} cell
 */
function linksAt({ links }, [row, col]) {
  const near = links.filter(({ bounds }) => row >= bounds[0] && col >= bounds[1] && row <= bounds[2] && col <= bounds[3]);
  return near.filter(({ rows, cols }) => rows.some((own, at) => own === row && cols[at] === col)).reverse();
}

/**
 * @param {MapView} view
 * @param {Visible} visible
 * @param {Network} network
 */
function drawNetwork({ context, camera, ground, colours }, visible, { links, nodes }) {
  const { block, tones } = ground.map;
  const [top, left, bottom, right] = [visible.top, visible.left, visible.bottom, visible.right].map((at) => at * block);
  const seen = links.filter(({ bounds }) => bounds[2] >= top && bounds[3] >= left && bounds[0] < bottom && bounds[1] < right);
  const unit = Math.min(1, Math.max(0.35, Math.sqrt(ROOMY_LINKS / seen.length)));
  // From afar, a point for each few screen pixels is enough.
  const stride = Math.max(1, Math.floor(2 / camera.scale));
  const paths = seen.map(({ rows, cols }) => {
    const path = new Path2D();
    for (let at = 0; at < rows.length - 1 + stride; at += stride) {
      const cell = Math.min(at, rows.length - 1);
      path.lineTo(...centreOf(camera, [rows[cell], cols[cell]]));
    }
    return path;
  });
  /** @param {{share: number}} link */
  const width = ({ share }) => Math.max(0.6, unit * (1.4 + 5 * share));
  context.lineJoin = "round";
  context.strokeStyle = colours.css[tones.halo];
  seen.forEach((link, at) => {
    context.lineWidth = width(link) + 2 * unit;
    if (link.inTree) context.stroke(paths[at]);
  });
  seen.forEach((link, at) => {
    context.strokeStyle = colours.css[link.tone];
    context.lineWidth = width(link);
    context.setLineDash(link.inTree ? [] : [2 + width(link), 2 + 2 * width(link)]);
    context.stroke(paths[at]);
  });
  context.setLineDash([]);

  context.strokeStyle = colours.css[tones.ink];
  context.lineWidth = unit;
  for (const [cell, , share, tone] of nodes) {
    if (cell[0] < top || cell[0] >= bottom || cell[1] < left || cell[1] >= right) continue;
    context.beginPath();
    context.arc(...centreOf(camera, cell), unit * (3 + 4 * share), 0, 2 * Math.PI);
    context.fillStyle = colours.css[tone];
    context.fill();
    context.stroke();
  }
}

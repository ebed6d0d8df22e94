// Draws what must stay visible at any zoom: the answer's cells, jumps, rings and the places' pins.
/* exported drawMarks, drawTrail, drawArcs, drawRings, drawOutline, drawEnds, drawPins */

/** Screen pixels along the side of the smallest mark. */
const DOT = 4;

/**
 * @param {MapView} view
 * @param {Visible} visible
 * @returns {Map<number, number>} The tone of each marked pixel in view; from afar, of one for each dot.
 */
function drawMarks({ context, camera, ground, drawing, colours, graph }, { top, left, bottom, right, size }) {
  const { pixels, tones } = drawing.marks;
  // Of the marks that share a dot, the highest tone shows.
  const bin = Math.max(1, Math.floor(DOT / 2 / size));
  const across = Math.ceil((right - left) / bin) + 1;
  const [firstRow, firstCol] = [top - (top % bin), left - (left % bin)];
  const chosen = new Int32Array(across * (Math.ceil((bottom - top) / bin) + 1)).fill(-1);
  for (let i = 0; i < pixels.length; i++) {
    const [row, col] = [Math.floor(pixels[i] / ground.width), pixels[i] % ground.width];
    if (row < top || row >= bottom || col < left || col >= right) continue;
    const at = Math.floor((row - firstRow) / bin) * across + Math.floor((col - firstCol) / bin);
    if (chosen[at] < 0 || tones[i] > tones[chosen[at]]) chosen[at] = i;
  }
  const shown = chosen.filter((i) => i >= 0).sort((a, b) => tones[a] - tones[b]);

  // Where marks are many, large ones would hide the map. If they are ranked, the highest stay large.
  const many = ground.overlay?.numbered ? 200 : 6000;
  const firstLarge = size >= 8 || shown.length <= many ? 0 : shown.length - (ground.overlay?.numbered ? many : 0);
  // In a small cell, a mark needs nearly all of it to hold a number.
  const share = graph ? 0.6 : size >= DETAIL.labels && size < 32 ? 0.88 : 0.74;
  const large = size >= 12 ? size * share : Math.max(size, DOT);
  // A mark is as oblong as its cell.
  const [wide, tall] = [0, 1].map((axis) => Math.max(Math.abs(camera.axes[axis]), Math.abs(camera.axes[axis + 2])));
  /** @param {number} at */
  const snapped = (at) => Math.round(at * devicePixelRatio) / devicePixelRatio;
  /** @type {(mark: number, side: number) => void} */
  const square = (mark, side) => {
    const [row, col] = [Math.floor(pixels[mark] / ground.width), pixels[mark] % ground.width];
    const [middleX, middleY] = camera.project((row + 0.5) * ground.map.block, (col + 0.5) * ground.map.block);
    const [width, height] = [Math.max(side, side + size * (wide - 1)), Math.max(side, side + size * (tall - 1))];
    const [x, y] = [middleX - width / 2, middleY - height / 2];
    const [left, top] = [snapped(x), snapped(y)];
    if (size < 12) return context.fillRect(left, top, snapped(x + width) - left, snapped(y + height) - top);
    context.beginPath();
    context.roundRect(x, y, width, height, side * (graph ? 0.5 : 0.2));
    context.fill();
  };
  /** @type {(marks: Int32Array, side: number) => void} */
  const colour = (marks, side) => {
    for (const mark of marks) {
      context.fillStyle = colours.css[tones[mark]];
      square(mark, side);
    }
  };
  colour(shown.subarray(0, firstLarge), Math.max(size, 2));
  context.fillStyle = colours.css[ground.map.tones.halo];
  for (const mark of shown.subarray(firstLarge)) square(mark, large + 3);
  colour(shown.subarray(firstLarge), large);
  return new Map(size < 12 ? [] : Array.from(shown, (mark) => [pixels[mark], tones[mark]]));
}

/**
 * Strokes the current path in ink, on a halo.
 * @param {MapView} view
 */
function strokeOnHalo({ context, colours, ground }) {
  for (const [tone, width] of [[ground.map.tones.halo, 4], [ground.map.tones.ink, 1.75]]) {
    context.strokeStyle = colours.css[tone];
    context.lineWidth = width;
    context.stroke();
  }
}

/**
 * @param {Camera} camera
 * @param {Point} cell
 */
function centreOf(camera, [row, col]) {
  return camera.project(row + 0.5, col + 0.5);
}

/**
 * A point on the way from a cell's centre, just clear of the cell's number.
 * @param {Camera} camera
 * @param {Point} cell
 * @param {number[]} towards A screen position.
 */
function clearOfLabel(camera, cell, [toX, toY]) {
  const [x, y] = centreOf(camera, cell);
  const share = Math.min(0.5, (0.42 * camera.scale) / Math.hypot(toX - x, toY - y));
  return /** @type {const} */ ([x + (toX - x) * share, y + (toY - y) * share]);
}

/** @param {MapView} view */
function drawTrail({ context, camera, ground, drawing, colours }) {
  /** @type {(cell: Point, other: Point) => readonly number[]} */
  const endAt = (cell, other) =>
    ground.kind(cell[0] * ground.width + cell[1]) === KIND.portal
      ? clearOfLabel(camera, cell, centreOf(camera, other))
      : centreOf(camera, cell);
  context.beginPath();
  for (const [from, to] of drawing.trail ?? []) {
    const [[x0, y0], [x1, y1]] = [endAt(from, to), endAt(to, from)];
    context.moveTo(x0, y0);
    context.lineTo(x1, y1);
  }
  const width = Math.max(2, camera.scale / 7);
  for (const [tone, extra] of [[ground.map.tones.halo, 3], [ground.map.tones.answer, 0]]) {
    context.strokeStyle = colours.css[tone];
    context.lineWidth = width + extra;
    context.stroke();
  }
}

/** @param {MapView} view */
function drawArcs(view) {
  const { context, camera } = view;
  context.setLineDash([6, 6]);
  context.beginPath();
  for (const [from, to] of view.drawing.arcs) {
    const [[x0, y0], [x1, y1]] = [centreOf(camera, from), centreOf(camera, to)];
    const bend = [(x0 + x1) / 2 + (y1 - y0) / 6, (y0 + y1) / 2 - (x1 - x0) / 6];
    context.moveTo(...clearOfLabel(camera, from, bend));
    context.quadraticCurveTo(bend[0], bend[1], ...clearOfLabel(camera, to, bend));
  }
  strokeOnHalo(view);
  context.setLineDash([]);
}

/** @param {MapView} view */
function drawRings(view) {
  for (const cell of view.drawing.rings) {
    const [x, y] = centreOf(view.camera, cell);
    view.context.beginPath();
    view.context.arc(x, y, 10, 0, 2 * Math.PI);
    strokeOnHalo(view);
  }
}

/**
 * @param {MapView} view
 * @param {Bounds} bounds
 * @param {number} margin In screen pixels.
 */
function drawOutline(view, bounds, margin) {
  view.context.beginPath();
  view.camera.trace(view.context, bounds, margin / view.camera.scale);
  strokeOnHalo(view);
}

/**
 * A ring on each route's start, and a dot on its target.
 * @param {MapView} view
 * @param {[Point, Point][]} ends
 */
function drawEnds({ context, camera, ground, colours }, ends) {
  const { ink, halo } = ground.map.tones;
  const radius = Math.max(4.5, camera.scale / 4);
  /** @type {(cell: Point, radius: number, tone: number) => void} */
  const disc = (cell, radius, tone) => {
    context.beginPath();
    context.arc(...centreOf(camera, cell), radius, 0, 2 * Math.PI);
    context.fillStyle = colours.css[tone];
    context.fill();
  };
  for (const [start, target] of ends) {
    for (const cell of [start, target]) disc(cell, radius + 1.5, halo);
    for (const cell of [start, target]) disc(cell, radius, ink);
    disc(start, radius * 0.6, halo);
  }
}

/** @typedef {[left: number, top: number, width: number, height: number]} Box */

/**
 * @param {Box} box
 * @param {Box[]} taken
 */
function isFree([x, y, width, height], taken) {
  return taken.every(([left, top, w, h]) => x > left + w || left > x + width || y > top + h || top > y + height);
}

/**
 * A pin that would cover an earlier one hangs under its cell, and failing that waits for a closer look.
 * @param {MapView} view
 * @param {MapFacts["pins"]} pins
 * @returns {Box[]} The room that they take.
 */
function drawPins({ context, camera, ground, colours }, pins = ground.map.pins) {
  /** @type {Box[]} */
  const taken = [];
  const { ink, halo } = ground.map.tones;
  context.font = "700 12px system-ui, sans-serif";
  context.lineWidth = 1.5;
  context.strokeStyle = colours.css[halo];
  for (const { label, cell } of pins) {
    const [x, y] = centreOf(camera, cell);
    if (!camera.shows(x, y)) continue;
    const width = Math.max(20, context.measureText(label).width + 12);
    const middle = Math.min(camera.width - width / 2, Math.max(width / 2, x));
    /** @type {(up: number) => Box} */
    const box = (up) => [middle - width / 2, y + up * (camera.scale * 0.3 + 17) - 10, width, 20];
    const up = [-1, 1].find((up) => box(up)[1] > 0 && isFree(box(up), taken)) ?? (taken.length < 2 ? 1 : 0);
    if (up === 0) continue;
    taken.push(box(up));
    const tip = y + up * camera.scale * 0.3;
    context.beginPath();
    context.roundRect(...box(up), 6);
    context.moveTo(x, tip);
    context.lineTo(x + up * 5, tip + up * 8);
    context.lineTo(x - up * 5, tip + up * 8);
    context.closePath();
    context.fillStyle = colours.css[ink];
    context.stroke();
    context.fill();
    context.fillStyle = colours.css[halo];
    context.fillText(label, middle, tip + up * 17 + 1);
  }
  return taken;
}

// Writes the numbers or names of patches, nodes and places on the map, as many as there is room for.
/* exported drawRegionNames */

/** Screen pixels between the points at which regions are looked for. */
const PROBE = 14;
/** A name has this many square screen pixels of the map to itself, on average. */
const ROOM_A_NAME = 6000;

/** @typedef {{number: number, x: number, y: number, room: number}} Spot `room` is the screen pixels to its edge. */

/**
 * The spot deepest in the visible part of each region, since a large one's own anchor is often out of sight.
 * @param {MapView} view
 * @param {Regions} regions
 */
function probeRegions({ camera, ground }, regions) {
  const [across, down] = [camera.width, camera.height].map((side) => Math.floor(side / PROBE));
  const numbers = Array.from({ length: across * down }, (_, at) => {
    const cell = camera.cellAt(((at % across) + 0.5) * PROBE, (Math.floor(at / across) + 0.5) * PROBE);
    return cell ? regions.numberAt(ground.pixelOf(cell)) : NaN;
  });
  const depths = numbers.map(() => Infinity);
  /** @type {(at: number, other: number) => number} */
  const depthBeside = (at, other) => (numbers[other] === numbers[at] ? depths[other] : 0);
  for (const at of [...numbers.keys(), ...[...numbers.keys()].reverse()]) {
    const isAtSide = at % across === 0 || at % across === across - 1;
    const around = isAtSide ? [0] : [-1, 1, -across, across].map((step) => depthBeside(at, at + step));
    depths[at] = Math.min(...around) + 1;
  }
  /** @type {Map<number, Spot>} */
  const spots = new Map();
  numbers.forEach((number, at) => {
    const room = depths[at] * PROBE;
    if (!(number > regions.pinned) || room <= (spots.get(number)?.room ?? 0)) return;
    spots.set(number, { number, x: ((at % across) + 0.5) * PROBE, y: (Math.floor(at / across) + 0.5) * PROBE, room });
  });
  return spots;
}

/**
 * @param {MapView} view
 * @param {Regions} regions
 * @param {number[]} chosen The regions whose names come first.
 * @param {Box[]} taken
 */
function drawRegionNames(view, regions, chosen, taken) {
  const { context, camera, ground, colours } = view;
  const probed = probeRegions(view, regions);
  /** @type {Spot[]} */
  const spots = [];
  for (const [number, row, col, depth] of regions.anchors) {
    const [x, y] = centreOf(camera, [row, col]);
    const spot = camera.shows(x, y) ? { number, x, y, room: depth * camera.scale } : probed.get(number);
    if (spot) spots.push(spot);
    probed.delete(number);
  }
  spots.push(...probed.values());
  spots.sort((one, other) => Number(chosen.includes(other.number)) - Number(chosen.includes(one.number)));

  const most = taken.length + Math.max(12, (camera.width * camera.height) / ROOM_A_NAME);
  const gap = spots.length > most ? 16 : 0;
  context.lineJoin = "round";
  context.lineWidth = 3.5;
  context.strokeStyle = colours.css[ground.map.tones.halo];
  context.fillStyle = colours.css[ground.map.tones.ink];
  for (const { number, x, y, room } of spots) {
    if (taken.length >= most) break;
    const isChosen = chosen.includes(number);
    const name = isChosen ? regions.title(number) : regions.name(number);
    context.font = isChosen ? "700 15px system-ui, sans-serif" : "600 12px system-ui, sans-serif";
    const width = context.measureText(name).width + 4;
    const left = Math.max(0, Math.min(camera.width - width, x - width / 2));
    // A name stands beside a region that it would hide.
    const heights = (room >= PROBE ? [y] : [y - 13, y + 13]).filter((at) => camera.shows(x, at - 6));
    const free = heights.find((at) => isFree([left - gap, at - 7 - gap, width + 2 * gap, 14 + 2 * gap], taken));
    const middle = free ?? (isChosen && chosen.length <= 4 ? heights.at(-1) : undefined);
    if (middle === undefined) continue;
    taken.push([left, middle - 7, width, 14]);
    context.strokeText(name, left + width / 2, middle);
    context.fillText(name, left + width / 2, middle);
  }
}

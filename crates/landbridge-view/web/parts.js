// The parts of an answer that a table lists, and the regions of its map.
/* exported loadParts, loadRegions, holds, drawPart */

/** @typedef {[row: number, start: number, end: number]} Run */
/** @typedef {Omit<RowPayload, "runs"> & {runs: Run[]}} Part */

/**
 * @param {TablesPayload} payload
 * @returns {Promise<Part[][]>} Those of each table.
 */
async function loadParts({ tables, ...packed }) {
  const [rows, starts, lengths] = await Promise.all([packed.rows, packed.starts, packed.lengths].map(unpackIntegers));
  let at = 0;
  /** @returns {Run} */
  const nextRun = () => [rows[at], starts[at], starts[at] + lengths[at++]];
  return tables.map(({ rows }) => rows.map((row) => ({ ...row, runs: Array.from({ length: row.runs }, nextRun) })));
}

/**
 * Whether a part has a cell within some rows and columns of one.
 * @param {Part} part
 * @param {Point} cell
 */
function holds({ bounds, runs }, [row, col], reach = 0) {
  if (!bounds || row < bounds[0] - reach || row > bounds[2] + reach) return false;
  return runs.some(([own, start, end]) => Math.abs(own - row) <= reach && col >= start - reach && col < end + reach);
}

/** @param {AnsweredGround} ground */
async function loadRegions({ map, overlay }) {
  const { regions } = map;
  const plane = regions?.plane ? await unpackPlane(regions.plane) : overlay?.plane;
  if (!regions || !plane) return null;
  /** @param {number} number */
  const name = (number) => regions.names[number - 1] ?? String(number);
  return {
    ...regions,
    isOverlay: !regions.plane,
    numberAt: plane.exact,
    tone: plane.tone,
    name,
    /**
     * `patch 3`, `place A`, or a name of its own.
     * @param {number} number
     */
    title: (number) => (/^(\d+|.)$/.test(name(number)) ? `${regions.noun} ${name(number)}` : name(number)),
  };
}

/** @typedef {NonNullable<Awaited<ReturnType<typeof loadRegions>>>} Regions */

/**
 * A bright band around a part's cells, on which the answer is then drawn.
 * @param {MapView} view
 * @param {Part} part
 */
function drawPart({ context, camera, ground, colours }, { runs }) {
  const { ink, chosen } = ground.map.tones;
  context.beginPath();
  for (const [row, start, end] of runs) camera.trace(context, [row, start, row, end - 1]);
  context.lineJoin = "round";
  for (const [tone, width] of [[ink, 17], [chosen, 14]]) {
    context.strokeStyle = context.fillStyle = colours.css[tone];
    context.lineWidth = width;
    context.stroke();
  }
  context.fill();
}

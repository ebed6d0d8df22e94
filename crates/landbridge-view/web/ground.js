// The map's cells: what each is, and how to say so.
/* exported KIND, loadGround, makeGround, answerDrawing */

const KIND = { water: 0, land: 1, barrier: 2, portal: 3 };
const IN_PLACE = 4;

/** @param {MapPayload} map */
async function loadGround(map) {
  const kinds = await unpackIntegers(map.kinds);
  const values = await unpackPlane(map.values);
  const costs = map.costs ? await unpackPlane(map.costs) : values;
  const overlay = map.overlay && { ...map.overlay, plane: await unpackPlane(map.overlay.plane) };
  return makeGround(map, { kinds, values, costs, overlay });
}

/**
 * @template {MapFacts} Facts
 * @param {Facts} map
 * @param {object} planes
 * @param {ArrayLike<number>} planes.kinds
 * @param {Pick<Plane, "text" | "brief">} planes.values
 * @param {Pick<Plane, "text" | "tone">} planes.costs
 * @param {(Omit<NonNullable<MapPayload["overlay"]>, "plane"> & {plane: Plane}) | null} planes.overlay
 */
function makeGround(map, { kinds, values, costs, overlay }) {
  const width = Math.ceil(map.cols / map.block);
  const kindNames = map.kindNames ?? Object.keys(KIND);
  const classes = new Map(map.classes?.map(([value, name]) => [shortest(value), name]));
  /** @param {number} pixel */
  const kind = (pixel) => kinds[pixel] & ~IN_PLACE;
  /** @param {Point} cell */
  const pixelOf = ([row, col]) => Math.floor(row / map.block) * width + Math.floor(col / map.block);

  /**
   * Where a cell is, as phrases.
   * @param {Point} cell
   */
  function locate(cell) {
    const [row, col] = cell.map((at) => at - (at % map.block));
    const phrases = [`row ${row}, column ${col}`];
    if (!map.transform) return phrases;
    const [x, xPerCol, xPerRow, y, yPerCol, yPerRow] = map.transform;
    const decimals = Math.min(12, Math.max(0, Math.ceil(2 - Math.log10(Math.hypot(xPerCol, yPerCol)))));
    const east = x + (col + 0.5) * xPerCol + (row + 0.5) * xPerRow;
    const north = y + (col + 0.5) * yPerCol + (row + 0.5) * yPerRow;
    return [...phrases, `x ${Number(east.toFixed(decimals))}, y ${Number(north.toFixed(decimals))}`];
  }

  return {
    map,
    width,
    height: Math.ceil(map.rows / map.block),
    overlay,
    values,
    kind,
    /** @param {number} pixel */
    inPlace: (pixel) => (kinds[pixel] & IN_PLACE) !== 0,

    /** @param {number} pixel */
    tone(pixel) {
      switch (kind(pixel)) {
        case KIND.water:
          return map.tones.water + costs.tone(pixel);
        case KIND.land:
          return map.tones.land + (map.shadeLand ? costs.tone(pixel) : 0);
        case KIND.portal:
          return map.tones.portal;
        default:
          return map.tones.barrier;
      }
    },

    pixelOf,
    locate,

    /**
     * The facts about a cell, as phrases.
     * @param {Point} cell
     */
    describe(cell) {
      const [pixel, facts] = [pixelOf(cell), locate(cell)];
      const value = values.text(pixel);
      facts.push(value ? `value ${value}${classes.has(value) ? `, ${classes.get(value)}` : ""}` : "no data");
      if (!map.classified) return facts;
      const paid = kind(pixel) === KIND.water || (kind(pixel) === KIND.land && map.shadeLand);
      const shaded = map.shadeHeights ? `, height ${costs.text(pixel)} m` : `, cost ${costs.text(pixel)}`;
      facts.push(kindNames[kind(pixel)] + (paid ? shaded : ""));
      if (overlay?.plane.codes[pixel]) {
        facts.push(overlay.numbered ? `${overlay.name} ${overlay.plane.text(pixel)}` : overlay.name);
      }
      return facts;
    },
  };
}

/** @typedef {ReturnType<typeof makeGround<MapFacts>>} Ground */
/** @typedef {Awaited<ReturnType<typeof loadGround>>} AnsweredGround */

/**
 * The answer, as it is drawn over the ground.
 * @param {AnsweredGround} ground
 * @returns {Drawing}
 */
function answerDrawing({ map, overlay }) {
  /** @type {Drawing["marks"]} */
  const marks = { pixels: [], tones: [] };
  if (overlay?.bold) {
    overlay.plane.codes.forEach((code, pixel) => {
      if (code === 0) return;
      marks.pixels.push(pixel);
      marks.tones.push(overlay.plane.tone(pixel));
    });
  }
  return {
    wash: overlay && !overlay.bold ? overlay.plane.tone : () => 0,
    label: overlay?.numbered ? overlay.plane.brief : () => "",
    removed: (pixel) => Boolean(overlay?.removes && overlay.plane.codes[pixel]),
    marks,
    arcs: map.jumps,
    rings: map.rings,
  };
}

// A board on the pages' own map, with its ends and the brush's outline over it.
/* exported BoardView */

/** Costs get a shade darker this many times as they double, up to the last of the palette's. */
const SHADES_A_DOUBLING = 3;
const LAST_SHADE = 15;

/**
 * @param {Board} board
 * @param {ColourPayload} colours
 * @returns {Ground}
 */
function groundOf(board, colours) {
  const { rows, cols, values } = board;
  const kindOfValue = [KIND.barrier, KIND.water, KIND.land];
  const kinds = values.map((value) => kindOfValue[value - VALUE.barrier] ?? KIND.portal);
  /** @type {MapFacts} */
  const facts = {
    ...colours,
    rows,
    cols,
    block: 1,
    transform: null,
    classified: true,
    diagonals: board.diagonals,
    barrierCorners: 1,
    shadeLand: removesLand(board),
    shadeHeights: false,
    pins: [],
  };
  /** @param {number} pixel */
  const value = (pixel) => String(values[pixel]);
  /** @param {number} pixel */
  const shade = (pixel) => Math.round(SHADES_A_DOUBLING * Math.log2(Math.max(1, costInPlay(board, pixel))));
  return makeGround(facts, {
    kinds,
    values: { text: value, brief: value },
    costs: { text: (pixel) => shortest(costInPlay(board, pixel)), tone: (pixel) => Math.min(LAST_SHADE, shade(pixel)) },
    overlay: null,
  });
}

/**
 * A cell's cost, or 1 where the question takes no notice of it.
 * @param {Board} board
 * @param {number} index
 */
function costInPlay(board, index) {
  return board.goal !== "split" && board.values[index] === paidValue(board) ? board.costs[index] : 1;
}

/** @typedef {Partial<Pick<Outcome, "cells" | "moves" | "jumps">>} Shown */

/**
 * @param {Board} board
 * @param {Shown} answer
 * @param {number} tone
 * @returns {Drawing}
 */
function answerOnBoard(board, { cells = [], moves = [], jumps = [] }, tone) {
  const pixels = cells.map((cell) => indexOf(board, cell));
  const removed = new Set(removesLand(board) ? pixels : []);
  return {
    wash: () => 0,
    label(pixel) {
      const cost = costInPlay(board, pixel);
      const short = Number.isInteger(cost) ? cost : Number(cost.toPrecision(3));
      return cost === 1 ? "" : `${String(short) === shortest(cost) ? "" : "≈"}${short}`;
    },
    marks: { pixels, tones: pixels.map(() => tone) },
    removed: (pixel) => removed.has(pixel),
    trail: moves,
    arcs: jumps,
    rings: [],
  };
}

class BoardView extends MapView {
  /**
   * @param {Board} board
   * @param {ColourPayload} colours
   */
  constructor(board, colours) {
    super(groundOf(board, colours), answerOnBoard(board, {}, 0));
    this.colourPayload = colours;
    this.ends = usedEnds(board);
    this.tintSwatches();
  }

  /** Gives the style sheet the map's colours, for the brushes. */
  tintSwatches() {
    const { palettes, tones } = this.colourPayload;
    const swatches = { ...tones, "costly-water": tones.water + 8, "costly-land": tones.land + 8 };
    for (const [name, tone] of Object.entries(swatches)) {
      const [light, dark] = [palettes.light, palettes.dark].map((palette) => palette[tone].slice(0, 3).join(" "));
      document.documentElement.style.setProperty(`--${name}`, `light-dark(rgb(${light}), rgb(${dark}))`);
    }
  }

  /**
   * @param {Board} board
   * @param {Shown} answer
   */
  showBoard(board, answer) {
    this.ends = usedEnds(board);
    this.replaceGround(groundOf(board, this.colourPayload));
    this.show(answerOnBoard(board, answer, this.colourPayload.tones.answer));
  }

  /** On a phone, the buttons that change the grid lie a screen below it. */
  scrollIntoView() {
    this.canvas.closest(".stage")?.scrollIntoView({ block: "nearest" });
  }

  draw() {
    super.draw();
    this.ends.forEach((cell, end) => this.drawEnd(cell, END_NAMES[end]));
  }

  /**
   * A disc on the cell itself, where it can be dragged from, that leaves the ground around it showing.
   * @param {Point} cell
   * @param {string} name
   */
  drawEnd(cell, name) {
    const { camera, context, colours } = this;
    const { ink, halo } = this.colourPayload.tones;
    const [[x, y], radius] = [centreOf(camera, cell), Math.max(8, camera.scale * 0.28)];
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    strokeOnHalo(this);
    context.fillStyle = colours.css[ink];
    context.fill();
    context.font = `700 ${radius * 1.35}px system-ui, sans-serif`;
    context.fillStyle = colours.css[halo];
    context.fillText(name, x, y + radius * 0.1);
  }
}

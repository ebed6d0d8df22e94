// The report's map: the answer, with its graph, the names of its regions, and the part that is chosen.
/* exported ReportView */

/** So many of the links through a cell are read out. */
const LINKS_READ = 2;
/** A ring stands at the middle of its part's box, which may be so many cells off the part. */
const RING_REACH = 2;

class ReportView extends MapView {
  /**
   * @param {AnsweredGround} ground
   * @param {Regions | null} regions
   * @param {Network | null} network
   */
  constructor(ground, regions, network) {
    const answer = answerDrawing(ground);
    super(ground, answer);
    this.whole = answer;
    this.answer = answer;
    this.geography = ground.map.geography;
    this.ends = ground.map.ends;
    this.pins = ground.map.pins;
    this.keyCursor = new KeyCursor(this);
    this.regions = regions;
    this.network = network;
    /** @type {Listing[]} */
    this.listings = [];
    /** @type {Part | null} */
    this.chosen = null;
    this.refresh();
  }

  /** Lays the nodes' tones, and that of the chosen regions, over the answer's own. */
  refresh() {
    const { answer, regions, network } = this;
    const chosen = new Set(this.chosen?.regions);
    if (!regions || !(network || chosen.size)) return this.show(answer);
    const tint = this.ground.map.tones.chosen;
    /** @param {number} pixel */
    const wash = (pixel) =>
      chosen.has(regions.numberAt(pixel)) ? tint : (network && regions.tone(pixel)) || answer.wash(pixel);
    this.show({ ...answer, wash });
  }

  /**
   * Leaves out the answer's cells, but for those of some parts.
   * @param {Part[] | null} parts With none, the whole answer is shown.
   */
  showOnly(parts) {
    const { whole, ground } = this;
    this.answer = whole;
    this.pins = ground.map.pins;
    if (parts) {
      const runs = parts.flatMap((part) => part.runs);
      const pixels = runs.flatMap(([row, start, end]) =>
        Array.from({ length: end - start }, (_, at) => ground.pixelOf([row, start + at])),
      );
      const [shown, all] = [new Set(pixels), new Set(whole.marks.pixels)];
      const rings = whole.rings.filter((cell) => parts.some((part) => holds(part, cell, RING_REACH)));
      this.answer = { ...whole, marks: { pixels, tones: pixels.map(() => ground.map.tones.answer) }, rings };
      this.pins = this.pins.filter(({ cell }) => shown.has(ground.pixelOf(cell)) || !all.has(ground.pixelOf(cell)));
    }
    this.refresh();
  }

  /**
   * Highlights a table's row, zooms to it and reads it out.
   * @param {Part | null} part
   */
  choose(part) {
    this.chosen = part;
    for (const listing of this.listings) listing.mark(part);
    const bounds = part?.bounds;
    this.outlined = bounds && !part.runs.length ? bounds : null;
    if (bounds) this.move(() => this.camera.frame(bounds));
    this.refresh();
    if (!part) return;
    if (bounds) this.keyCursor.cell = part.anchor;
    const phrases = this.listings.flatMap((listing) => listing.phrases(part));
    const others = phrases.filter((phrase) => !/^(row|column) \d+$/.test(phrase));
    this.say([...others, ...(bounds ? this.ground.locate(part.anchor) : [])], true);
  }

  /** @param {Point} cell */
  describe(cell) {
    const { regions, network, ground } = this;
    const facts = super.describe(cell);
    const number = regions && !regions.isOverlay ? regions.numberAt(ground.pixelOf(cell)) : NaN;
    if (regions && number) {
      const measure = network?.nodes[number - 1] ? `, ${network.nodeMeasure} ${network.nodes[number - 1][1]}` : "";
      facts.push(regions.title(number) + measure);
    }
    if (!network || !regions) {
      const [listing] = this.listings;
      const part = listing?.partAt(cell);
      return part ? [...facts, ...listing.phrases(part)] : facts;
    }
    for (const { rows, cols, number } of linksAt(network, cell).slice(0, LINKS_READ)) {
      const ends = [0, rows.length - 1].map((at) => regions.numberAt(ground.pixelOf([rows[at], cols[at]])));
      const between = ends.every(Boolean) ? ` from ${ends.map(regions.name).join(" to ")}` : "";
      facts.push(`link${between}, ${network.linkMeasure} ${number}`);
    }
    return facts;
  }

  /** @param {Visible} visible */
  drawAnswer(visible) {
    const part = this.chosen;
    // A region's own row is shown by its tint.
    if (part && part.regions.length !== 1) drawPart(this, part);
    if (this.network) drawNetwork(this, visible, this.network);
    const marked = super.drawAnswer(visible);
    drawEnds(this, this.ends);
    return marked;
  }

  drawNames() {
    const taken = [...drawPins(this, this.pins), drawSurround(this, this.geography)];
    const { regions, camera } = this;
    const isOnEachCell = regions?.isOverlay && camera.scale * this.ground.map.block >= DETAIL.labels;
    if (regions && !isOnEachCell) drawRegionNames(this, regions, this.chosen?.regions ?? [], taken);
  }
}

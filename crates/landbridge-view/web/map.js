// The map on the page: its canvas, its theme, and the line that reads out a cell.
/* exported MapView */

/** Screen pixels along a cell's side from which the lattice, the graph, rulers and numbers are drawn. */
const DETAIL = { lattice: 10, graph: 10, rulers: 16, labels: 18 };

class MapView {
  /**
   * @param {Ground} ground
   * @param {Drawing} drawing
   */
  constructor(ground, drawing) {
    this.ground = ground;
    this.drawing = drawing;
    this.graph = false;
    this.pending = false;
    /** While the page is printed, the canvas's pixels in one CSS pixel. */
    this.printDensity = 0;
    /** @type {Bounds | null} */
    this.outlined = null;
    /** @type {Bounds | null} */
    this.cursor = null;
    this.canvas = element("map", HTMLCanvasElement);
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.buffer = document.createElement("canvas");
    this.camera = new Camera(ground.map.rows, ground.map.cols, ground.map.geography?.axes);

    const prefersDark = matchMedia("(prefers-color-scheme: dark)");
    // The playground hands its own theme to the lesson in its frame.
    const handed = frameElement?.getAttribute("data-theme");
    this.colours = this.applyTheme(handed ? handed === "dark" : prefersDark.matches);
    /** @param {boolean} dark */
    const retheme = (dark) => {
      this.colours = this.applyTheme(dark);
      this.redraw();
    };
    prefersDark.onchange = () => retheme(prefersDark.matches);
    element("theme", HTMLButtonElement).onclick = () => retheme(document.documentElement.dataset.theme !== "dark");

    const resize = () => this.move(() => this.camera.resize(this.canvas.clientWidth, this.canvas.clientHeight));
    resize();
    new ResizeObserver(() => this.printDensity || resize()).observe(this.canvas);
  }

  /** @param {boolean} dark */
  applyTheme(dark) {
    const theme = dark ? "dark" : "light";
    document.documentElement.dataset.theme = theme;
    element("theme", HTMLButtonElement).ariaPressed = String(dark);
    return new Colours(this.ground.map.palettes[theme]);
  }

  /** @param {() => void} change A move of the camera. */
  move(change) {
    change();
    const { scale } = this.camera;
    const [number, unit] = scale >= 1 ? [scale, "px a cell"] : [1 / scale, "cells a px"];
    element("scale", HTMLElement).textContent = `${Number(number.toPrecision(2))} ${unit}`;
    this.redraw();
  }

  /**
   * Changes the map. One of another size is shown whole.
   * @param {Ground} ground
   */
  replaceGround(ground) {
    this.ground = ground;
    const { rows, cols } = ground.map;
    if (rows !== this.camera.rows || cols !== this.camera.cols) this.move(() => this.camera.cover(rows, cols));
  }

  /** @param {Drawing} drawing */
  show(drawing) {
    this.drawing = drawing;
    this.redraw();
  }

  /** @param {boolean} graph */
  showGraph(graph) {
    this.graph = graph;
    this.redraw();
  }

  /**
   * Reads out the cell at a screen position.
   * @param {number} x
   * @param {number} y
   * @param {boolean} aloud Whether a screen reader should speak it: not for every move of a pointer.
   */
  point(x, y, aloud = false) {
    const cell = this.camera.cellAt(x, y);
    if (cell) this.say(this.describe(cell), aloud);
  }

  /**
   * @param {string[]} facts
   * @param {boolean} aloud
   */
  say(facts, aloud) {
    const readout = element("readout", HTMLElement);
    readout.ariaLive = aloud ? "polite" : "off";
    readout.textContent = facts.join(" · ");
  }

  /** @param {Bounds | null} cursor */
  showCursor(cursor) {
    if (String(cursor) === String(this.cursor)) return;
    this.cursor = cursor;
    this.redraw();
  }

  /**
   * Pans to a cell if it is out of sight, and reads it out.
   * @param {Point} cell
   */
  reveal([row, col]) {
    const { camera } = this;
    if (!(camera.shows(...camera.project(row, col)) && camera.shows(...camera.project(row + 1, col + 1)))) {
      this.move(() => camera.look(row + 0.5, col + 0.5, camera.scale));
    }
    this.say(this.describe([row, col]), true);
  }

  /** @param {Point} cell */
  describe(cell) {
    return this.ground.describe(cell);
  }

  redraw() {
    if (this.pending) return;
    this.pending = true;
    requestAnimationFrame(() => {
      this.pending = false;
      this.draw();
    });
  }

  draw() {
    const { canvas, context, camera } = this;
    const density = this.printDensity || devicePixelRatio;
    canvas.width = Math.round(camera.width * density);
    canvas.height = Math.round(camera.height * density);
    context.scale(density, density);
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.lineCap = "round";

    const visible = visibleWindow(this);
    const graph = this.graph && visible.size >= DETAIL.graph;
    let notice = this.graph && !graph ? "Zoom in to see the graph: its nodes are too small to draw." : "";
    context.globalAlpha = graph ? 0.3 : 1;
    drawPicture(this, visible);
    context.globalAlpha = 1;
    if (graph && !drawGraph(this, visible)) notice = "The graph has no node in this part of the map.";
    if (!graph && visible.size >= DETAIL.lattice) drawLattice(this, visible);
    const marked = this.drawAnswer(visible);
    drawArcs(this);
    if (visible.size >= DETAIL.labels) drawLabels(this, visible, marked);
    if (visible.size < DOT) drawRings(this);
    if (this.outlined) drawOutline(this, this.outlined, 4);
    if (visible.size >= DETAIL.rulers && camera.isLevel) drawRulers(this, visible);
    this.drawNames();
    if (this.cursor && !this.printDensity) drawOutline(this, this.cursor, Math.max(0, 6 - camera.scale / 2));
    setText("notice", notice);
  }

  /**
   * @param {Visible} visible
   * @returns {Map<number, number>} The tone of each marked pixel in view.
   */
  drawAnswer(visible) {
    drawTrail(this);
    return drawMarks(this, visible);
  }

  drawNames() {
    drawPins(this);
  }
}

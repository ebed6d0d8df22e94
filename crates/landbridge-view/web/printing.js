// Draws the map again for paper: light, sharp, and of a size that fits A4 and Letter.
/* exported preparePrinting */

/** In CSS pixels. The style sheet scales it to the paper's width, and keeps its shape. */
const PAPER = { width: 700, leastHeight: 240, mostHeight: 520, density: 3 };

/** @param {MapView} view */
function preparePrinting(view) {
  const { camera } = view;
  let restore = () => {};
  addEventListener("beforeprint", () => {
    if (view.printDensity) return;
    const { row, col, scale, width, height } = camera;
    const wasDark = document.documentElement.dataset.theme === "dark";
    restore = () => {
      Object.assign(camera, { row, col, scale, width, height });
      view.colours = view.applyTheme(wasDark);
    };
    const [wide, tall] = camera.extent(camera.rows, camera.cols);
    const needed = (PAPER.width * tall) / wide + RULER;
    camera.resize(PAPER.width, Math.round(Math.min(PAPER.mostHeight, Math.max(PAPER.leastHeight, needed))));
    view.colours = view.applyTheme(false);
    view.printDensity = PAPER.density;
    view.draw();
  });
  addEventListener("afterprint", () => {
    restore();
    view.printDensity = 0;
    view.redraw();
  });
}

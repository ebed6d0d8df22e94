// What makes a picture a map: its scale bar and its north arrow.
/* exported drawSurround */

/** Screen pixels. */
const LONGEST_SCALE_BAR = 130;

/**
 * The longest round length that fits: in screen pixels, and in words.
 * @param {Geography} geography
 * @param {number} scale Screen pixels along a cell's shorter side.
 */
function scaleBar({ side, unit, hasNorth }, scale) {
  const most = (LONGEST_SCALE_BAR / scale) * side;
  const power = 10 ** Math.floor(Math.log10(most));
  const length = Math.max(hasNorth ? 0 : 1, ([5, 2].find((factor) => factor * power <= most) ?? 1) * power);
  const [number, name] = unit === "m" && length >= 1000 ? [length / 1000, "km"] : [length, unit];
  const words = `${number.toLocaleString("en", { maximumSignificantDigits: 1 })} ${name}`;
  return { pixels: (length / side) * scale, words: words === "1 cells" ? "1 cell" : words };
}

/**
 * @param {MapView} view
 * @param {Geography} geography
 * @returns {Box} The room that they take, in the bottom right corner.
 */
function drawSurround({ context, camera, ground, colours }, geography) {
  const { pixels, words } = scaleBar(geography, camera.scale);
  context.font = "600 12px system-ui, sans-serif";
  const bar = Math.max(pixels, context.measureText(words).width);
  const [width, height] = [bar + 16 + (geography.hasNorth ? 24 : 0), 36];
  const [left, top] = [camera.width - width - 6, camera.height - height - 6];
  context.globalAlpha = 0.88;
  context.fillStyle = colours.css[ground.map.tones.halo];
  context.beginPath();
  context.roundRect(left, top, width, height, 6);
  context.fill();
  context.globalAlpha = 1;

  context.fillStyle = colours.css[ground.map.tones.ink];
  const start = left + 8 + (bar - pixels) / 2;
  context.fillText(words, start + pixels / 2, top + 13);
  context.fillRect(start, top + 26, pixels, 2);
  for (const end of [start, start + pixels - 2]) context.fillRect(end, top + 21, 2, 7);
  if (geography.hasNorth) {
    const x = left + width - 14;
    context.beginPath();
    for (const [right, down] of [[0, 4], [6, 20], [0, 16], [-6, 20]]) context.lineTo(x + right, top + down);
    context.fill();
    context.fillText("N", x, top + 28);
  }
  return [left, top, width, height];
}

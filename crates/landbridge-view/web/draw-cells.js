// Draws the cells in view: as a picture, and close up with their lines and numbers.
/* exported visibleWindow, washAt, drawPicture, drawLattice, drawLabels, drawRulers */

/**
 * The pixels of the planes that are in view, and where they fall on the screen.
 * @param {MapView} view
 */
function visibleWindow({ camera, ground }) {
  const { block } = ground.map;
  const corners = [0, camera.width].flatMap((x) => [0, camera.height].map((y) => camera.at(x, y)));
  const [[top, bottom], [left, right]] = [ground.height, ground.width].map((count, axis) => {
    const along = corners.map((corner) => corner[axis] / block);
    return [Math.max(0, Math.floor(Math.min(...along)) - 1), Math.min(count, Math.ceil(Math.max(...along)) + 1)];
  });
  return {
    top,
    left,
    bottom,
    right,
    size: camera.scale * block,
    /** @param {(pixel: number, x: number, y: number, row: number, col: number) => void} visit Takes its centre. */
    each(visit) {
      for (let row = top; row < bottom; row++) {
        for (let col = left; col < right; col++) {
          visit(row * ground.width + col, ...camera.project((row + 0.5) * block, (col + 0.5) * block), row, col);
        }
      }
    },
  };
}

/** @typedef {ReturnType<typeof visibleWindow>} Visible */

/**
 * @param {MapView} view
 * @param {number} pixel
 */
function washAt({ drawing, ground }, pixel) {
  if (ground.kind(pixel) === KIND.barrier) return 0;
  return drawing.wash(pixel) || (ground.inPlace(pixel) ? ground.map.tones.place : 0);
}

/**
 * Samples about one pixel of the planes for each of the screen, so that a frame's time does not grow with the map.
 * @param {MapView} view
 * @param {Visible} visible
 */
function drawPicture(view, { top, left, bottom, right, size }) {
  const { context, camera, ground, colours, buffer } = view;
  const stride = Math.max(1, Math.floor(1 / size));
  top -= top % stride;
  left -= left % stride;
  const image = new ImageData(Math.ceil((right - left) / stride), Math.ceil((bottom - top) / stride));
  const words = new Uint32Array(image.data.buffer);
  for (let row = top, at = 0; row < bottom; row += stride) {
    for (let pixel = row * ground.width + left, end = pixel + right - left; pixel < end; pixel += stride) {
      words[at++] = colours.blended[washAt(view, pixel) * 256 + ground.tone(pixel)];
    }
  }
  buffer.width = image.width;
  buffer.height = image.height;
  buffer.getContext("2d")?.putImageData(image, 0, 0);
  context.imageSmoothingEnabled = size < 2;
  const [width, height] = [image.width, image.height].map((side) => Math.max(2, side * stride * size));
  context.save();
  context.transform(...camera.axes, ...camera.project(top * ground.map.block, left * ground.map.block));
  context.drawImage(buffer, 0, 0, width, height);
  context.restore();
}

/**
 * Lines between the cells, and a cross on each barrier.
 * @param {MapView} view
 * @param {Visible} visible
 */
function drawLattice({ context, camera, ground, colours }, { top, left, bottom, right, size, each }) {
  const { block, tones } = ground.map;
  context.save();
  context.transform(...camera.axes, ...camera.project(top * block, left * block));
  context.globalAlpha = Math.min(0.2, size / 150);
  context.fillStyle = colours.css[tones.ink];
  for (let i = 0; i <= bottom - top; i++) context.fillRect(0, i * size - 0.5, (right - left) * size, 1);
  for (let i = 0; i <= right - left; i++) context.fillRect(i * size - 0.5, 0, 1, (bottom - top) * size);
  context.restore();
  context.globalAlpha = 0.35;
  context.strokeStyle = "#fff";
  context.lineWidth = Math.max(1, size / 24);
  const [near, far] = [size * -0.18, size * 0.18];
  each((pixel, x, y) => {
    if (ground.kind(pixel) !== KIND.barrier) return;
    context.beginPath();
    context.moveTo(x + near, y + near);
    context.lineTo(x + far, y + far);
    context.moveTo(x + far, y + near);
    context.lineTo(x + near, y + far);
    context.stroke();
  });
  context.globalAlpha = 1;
}

/**
 * @param {MapView} view
 * @param {Visible} visible
 * @param {Map<number, number>} marked The tone of each marked pixel in view.
 */
function drawLabels(view, { size, each }, marked) {
  const { context, ground, drawing, colours } = view;
  const usual = Math.min(20, Math.max(11, size * 0.36));
  /** @type {(text: string, height: number, x: number, y: number) => void} */
  const write = (text, height, x, y) => {
    context.font = `600 ${height}px system-ui, sans-serif`;
    context.fillText(text, x, y, size * 0.85);
  };
  each((pixel, x, y) => {
    const kind = ground.kind(pixel);
    const group = kind === KIND.portal ? `⟲${ground.values.brief(pixel)}` : "";
    const label = drawing.removed(pixel) ? "✕" : drawing.label(pixel) || group;
    if (!label || kind === KIND.barrier) return;
    const faded = view.graph && !isNode(view, pixel) && !marked.has(pixel);
    context.fillStyle = faded
      ? colours.css[ground.map.tones.ink]
      : colours.textOn(marked.get(pixel) ?? washAt(view, pixel), ground.tone(pixel));
    // A portal that has a label keeps its group above it, where there is room.
    const isStacked = group && label !== group && size >= (view.graph ? 64 : 32);
    if (isStacked) write(group, Math.max(9, usual * 0.75), x, y - usual * 0.5);
    const height = label.length > 3 ? Math.max(9, Math.min(usual, size * 0.3)) : usual;
    write(label, height, x, y + (isStacked ? usual * 0.55 : 1));
  });
}

/**
 * Row and column numbers, beside the grid or, where that is out of view, along the edges of the screen.
 * @param {MapView} view
 * @param {Visible} visible
 */
function drawRulers({ context, camera, ground, colours }, { top, left, bottom, right, size }) {
  const { block, tones } = ground.map;
  context.font = "11px system-ui, sans-serif";
  const [width, height] = [context.measureText(String(bottom * block)).width + 8, RULER];
  const corners = [camera.project(0, 0), camera.project(camera.rows, camera.cols)];
  const [gridLeft, gridTop] = [0, 1].map((axis) => Math.min(corners[0][axis], corners[1][axis]));
  const [x, y] = [Math.max(width, gridLeft), Math.max(height, gridTop)];
  context.fillStyle = colours.css[tones.halo];
  context.globalAlpha = 0.85;
  if (gridLeft < width) context.fillRect(0, 0, width, camera.height);
  if (gridTop < height) context.fillRect(0, 0, camera.width, height);
  context.fillStyle = colours.css[tones.ink];
  context.globalAlpha = 0.7;
  const every = size > context.measureText(String(right * block)).width + 6 ? 1 : 5;
  for (let col = Math.ceil(left / every) * every; col < right; col += every) {
    const [at] = camera.project(0, (col + 0.5) * block);
    if (at > x) context.fillText(String(col * block), at, y - height / 2);
  }
  for (let row = top; row < bottom; row++) {
    const [, at] = camera.project((row + 0.5) * block, 0);
    if (at > y) context.fillText(String(row * block), x - width / 2, at);
  }
  context.globalAlpha = 1;
}

// Turns the wheel, drags, pinches, keys and buttons into moves of the camera.
/* exported steer */

/** @type {Record<string, [right: number, down: number] | undefined>} */
const PAN_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {MapView} view
 * @param {(event: MouseEvent) => boolean} steersAlone Whether one pointer moves the camera. Two always do.
 */
function steer(view, steersAlone = () => true) {
  steerByPointer(view, steersAlone);
  const { camera } = view;
  const zoomIn = () => view.move(() => camera.zoom(2));
  const zoomOut = () => view.move(() => camera.zoom(0.5));
  const fit = () => view.move(() => camera.zoom(0));
  element("zoom-in", HTMLButtonElement).onclick = zoomIn;
  element("zoom-out", HTMLButtonElement).onclick = zoomOut;
  element("zoom-fit", HTMLButtonElement).onclick = fit;

  /** @type {Record<string, (() => void) | undefined>} */
  const zoomKeys = { "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: fit };
  addEventListener("keydown", (event) => {
    if (isShortcut(event) || isTyping(event)) return;
    const [zoom, pan] = [zoomKeys[event.key], PAN_KEYS[event.key]];
    if (zoom) {
      zoom();
    } else if (pan && event.shiftKey) {
      // Close up, a press moves one cell, so that every cell can be read without a pointer.
      const distance = camera.scale >= 16 ? camera.scale : 64;
      view.move(() => camera.pan(pan[0] * distance, pan[1] * distance));
    } else {
      return;
    }
    event.preventDefault();
    view.point(camera.width / 2, camera.height / 2, true);
  });
}

/**
 * @param {MapView} view
 * @param {(event: MouseEvent) => boolean} steersAlone
 */
function steerByPointer(view, steersAlone) {
  const { camera, canvas } = view;
  /** @type {Map<number, {x: number, y: number}>} */
  const held = new Map();
  /** @param {MouseEvent} event */
  const position = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  const grip = () => {
    const [a, b = a] = held.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.hypot(a.x - b.x, a.y - b.y) };
  };

  canvas.onpointerdown = (event) => {
    const { x, y } = position(event);
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, { x, y });
    view.point(x, y);
  };
  canvas.onpointermove = (event) => {
    const { x, y } = position(event);
    if (!held.has(event.pointerId)) return view.point(x, y);
    const before = grip();
    held.set(event.pointerId, { x, y });
    if (held.size === 1 && !steersAlone(event)) return view.point(x, y);
    const after = grip();
    view.move(() => {
      camera.pan(before.x - after.x, before.y - after.y);
      if (before.span > 0 && after.span > 0) camera.zoom(after.span / before.span, after.x, after.y);
    });
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => held.delete(event.pointerId);
  canvas.ondblclick = (event) => {
    if (!steersAlone(event)) return;
    const { x, y } = position(event);
    view.move(() => camera.zoom(2, x, y));
  };
  /** @param {WheelEvent} event */
  const wheel = (event) => {
    event.preventDefault();
    const { x, y } = position(event);
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad comes as small turns of the wheel with Ctrl held.
    view.move(() => camera.zoom(2 ** (-pixels / (event.ctrlKey ? 80 : 240)), x, y));
    view.point(x, y);
  };
  canvas.addEventListener("wheel", wheel, { passive: false });
}

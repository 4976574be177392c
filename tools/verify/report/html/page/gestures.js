// This turns a drag, a pinch or the wheel on the stage into moves of its camera.
/* exported DRAG_PIXELS, listenForGestures */
'use strict';

const WHEEL_PIXELS_TO_DOUBLE = 300;
const PIXELS_IN_WHEEL_LINE = 30;
const DRAG_PIXELS = 8;

/**
 * Returns the middle of the fingers, and how far apart they are.
 * @param {Map<number, Point>} fingers
 */
function gripOf(fingers) {
  const [a, b = a] = fingers.values();
  return {x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.hypot(a.x - b.x, a.y - b.y)};
}

/**
 * @param {Camera} camera
 * @param {(pointer?: Point) => void} onMove It is told where a mouse hovers or a finger taps.
 */
function listenForGestures(camera, onMove) {
  const {canvas} = camera;
  const pointOf = (/** @type {MouseEvent} */ {clientX, clientY}) => {
    const {left, top} = canvas.getBoundingClientRect();
    return {x: clientX - left, y: clientY - top};
  };
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pointOf(event));
  };
  canvas.onpointerup = canvas.onpointercancel = ({pointerId}) => fingers.delete(pointerId);
  canvas.onpointermove = (event) => {
    if (!fingers.has(event.pointerId)) {
      onMove(pointOf(event));
      return;
    }
    const [before, point] = [gripOf(fingers), pointOf(event)];
    // Until the camera is free, a finger that goes up or down means to scroll the page.
    if (camera.mode !== 'free' && fingers.size === 1) {
      const [across, down] = [point.x - before.x, point.y - before.y].map(Math.abs);
      const isScroll = event.pointerType === 'touch' && down > across;
      if (isScroll || Math.max(across, down) < DRAG_PIXELS) return;
    }
    const after = gripOf(fingers.set(event.pointerId, point));
    camera.pan(after.x - before.x, after.y - before.y);
    if (before.span > 0 && after.span > 0) camera.zoomBy(after.span / before.span, after);
    onMove();
  };
  canvas.onclick = (event) => onMove(pointOf(event));
  canvas.onmouseleave = () => onMove();
  canvas.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : PIXELS_IN_WHEEL_LINE);
    camera.zoomBy(2 ** (-pixels / WHEEL_PIXELS_TO_DOUBLE), pointOf(event));
    onMove();
  };
}

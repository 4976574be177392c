// The consoles' screens are as large as the stage allows, and sharp.

import {contextOf, element, make, setText} from './dom.js';

const WIDTH = 240;
const HEIGHT = 160;
const GAP = 6;  // in device pixels
// A whole scale is taken if it keeps this share of the width that would fit.
const LEAST_WHOLE_SHARE = 0.92;
// Beyond this, a larger canvas costs time and looks no sharper.
const GREATEST_PRESCALE = 5;

const stage = element('screens');
const source = Object.assign(make('canvas', ''), {width: WIDTH, height: HEIGHT});

/** @type {{figure: HTMLElement, canvas: HTMLCanvasElement, caption: HTMLElement}[]} */
let screens = [];
/** @type {(Uint8ClampedArray | null)[]} */
let pictures = [];
let isDrawPending = false;

/**
 * Finds the grid in which the screens are largest.
 * @param {number} count
 * @param {number} width In device pixels, as is the height.
 * @param {number} height
 */
function bestGrid(count, width, height) {
  const grids = Array.from({length: count}, (_, index) => {
    const columns = index + 1;
    const rows = Math.ceil(count / columns);
    const scale = Math.min((width - GAP * (columns - 1)) / (WIDTH * columns),
      (height - GAP * (rows - 1)) / (HEIGHT * rows));
    return {columns, rows, scale};
  });
  const best = grids.reduce((one, other) => other.scale > one.scale ? other : one);
  const whole = Math.floor(best.scale + 1e-3);
  return whole >= best.scale * LEAST_WHOLE_SHARE ? {...best, scale: whole} : best;
}

function layOut() {
  const bounds = stage.getBoundingClientRect();
  const [width, height] = [bounds.width, bounds.height].map((size) => size * devicePixelRatio);
  if (screens.length === 0 || width < 1 || height < 1) return;
  const {columns, rows, scale} = bestGrid(screens.length, width, height);
  // Otherwise pixels are first made whole blocks, so that the browser blurs only their edges.
  const isWhole = Number.isInteger(scale);
  const prescale = isWhole ? 1 : Math.max(1, Math.min(Math.ceil(scale), GREATEST_PRESCALE));
  /** @param {number} devicePixels */
  const css = (devicePixels) => `${Math.round(devicePixels) / devicePixelRatio}px`;
  screens.forEach(({figure, canvas}, index) => {
    const column = index % columns - columns / 2;
    const row = Math.floor(index / columns) - rows / 2;
    figure.classList.toggle('is-whole', isWhole);
    Object.assign(figure.style, {
      left: css((width + GAP) / 2 + column * (WIDTH * scale + GAP)),
      top: css((height + GAP) / 2 + row * (HEIGHT * scale + GAP)),
      width: css(WIDTH * scale),
      height: css(HEIGHT * scale),
    });
    Object.assign(canvas, {width: WIDTH * prescale, height: HEIGHT * prescale});
  });
  draw();
}

function draw() {
  isDrawPending = false;
  screens.forEach(({canvas}, index) => {
    const picture = pictures[index];
    if (!picture) return;
    const image = new ImageData(picture, WIDTH, HEIGHT);
    const context = contextOf(canvas);
    if (canvas.width === WIDTH) return context.putImageData(image, 0, 0);
    contextOf(source).putImageData(image, 0, 0);
    context.imageSmoothingEnabled = false;
    context.drawImage(source, 0, 0, canvas.width, canvas.height);
  });
}

/** @param {string[]} captions There is one for each screen, which may be ''. */
export function setScreens(captions) {
  if (captions.length !== screens.length) {
    screens = captions.map((_, seat) => {
      const [canvas, caption] = [make('canvas', ''), make('figcaption', '')];
      return {figure: make('figure', `seat-${seat}`, canvas, caption), canvas, caption};
    });
    pictures = [];
    stage.replaceChildren(...screens.map(({figure}) => figure));
    layOut();
  }
  screens.forEach(({caption}, index) => setText(caption, captions[index]));
}

/** @param {(Uint8ClampedArray | null)[]} latest */
export function showPictures(latest) {
  pictures = latest;
  if (!isDrawPending) requestAnimationFrame(draw);
  isDrawPending = true;
}

// A window that moves to another display may keep its size, and change only its pixel ratio.
function followPixelRatio() {
  layOut();
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`)
    .addEventListener('change', followPixelRatio, {once: true});
}

new ResizeObserver(layOut).observe(stage);
followPixelRatio();

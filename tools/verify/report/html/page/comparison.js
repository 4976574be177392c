// This shows a picture that changed: the golden's, today's, and where they differ.
/* global element, make, counted, clamp, colourOf, makeScreen, paintScreen */
/* exported Comparison */
'use strict';

const DIMMING = 0.35;
const SMALLEST_SHARE = 1 / 8;  // of the screen's width, in a close-up
const ROOM_ROUND_BOX = 6;  // pixels of the screen

/**
 * Draws today's screen in dim grey, with each pixel that differs in one bright colour. The boxes
 * that are not compared are hatched.
 * @param {HTMLCanvasElement} canvas
 * @param {ImageData} golden
 * @param {ImageData} now
 * @param {PixelBox[]} ignored
 */
function paintDifference(canvas, golden, now, ignored) {
  const {width, height, data} = now;
  const image = new ImageData(width, height);
  const hex = colourOf('pixels').trim();
  const bright = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  for (let pixel = 0, at = 0; at < data.length; ++pixel, at += 4) {
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    const isIgnored = ignored.some(([left, top, across, down]) =>
      x >= left && x < left + across && y >= top && y < top + down);
    const differs = [0, 1, 2].some((part) => data[at + part] !== golden.data[at + part]);
    const grey = isIgnored && (x + y) % 4 === 0 ? 128 :
      DIMMING * (data[at] + data[at + 1] + data[at + 2]) / 3;
    image.data.set([...(differs && !isIgnored ? bright : [grey, grey, grey]), 255], at);
  }
  paintScreen(canvas, image);
}

/**
 * Returns the part of the screen that shows the box best, in the screen's own proportions.
 * @param {PixelBox} box
 * @param {Picture} screen
 * @returns {PixelBox}
 */
function closeUpOf([x, y, across, down], {width, height}) {
  const room = 2 * ROOM_ROUND_BOX;
  const share = clamp(Math.max((across + room) / width, (down + room) / height), SMALLEST_SHARE, 1);
  return [clamp(x + (across - share * width) / 2, 0, (1 - share) * width),
    clamp(y + (down - share * height) / 2, 0, (1 - share) * height), share * width, share * height];
}

/**
 * Lays an element over a box of the screen, in a panel that shows the part `view` of it.
 * @param {HTMLElement} layer
 * @param {PixelBox} box
 * @param {PixelBox} view
 */
function placeLayer(layer, [x, y, across, down], [left, top, width, height]) {
  const percent = (/** @type {number} */ share) => `${100 * share}%`;
  Object.assign(layer.style, {left: percent((x - left) / width), top: percent((y - top) / height),
    width: percent(across / width), height: percent(down / height)});
  return layer;
}

class Comparison {
  /**
   * @param {Scene} scene
   * @param {(frame: number, seat: number) => void} seek
   */
  constructor({recording: {pictureChanges}, changedPictures, now}, seek) {
    this.changes = pictureChanges;
    this.pictures = changedPictures;
    this.hasChanges = pictureChanges.length > 0;
    this.shown = -1;
    this.buttons = pictureChanges.map(({frame, player}, number) => {
      const button =
          make('button', '', `Frame ${frame}`, now.length > 1 ? `, player ${player}` : '');
      button.onclick = () => {
        seek(frame, player - 1);
        // The frame may be outside those that are drawn.
        this.show(number);
      };
      return button;
    });
    element('comparison', HTMLElement).hidden = !this.hasChanges;
    element('changes', HTMLElement).replaceChildren(...this.buttons);
    this.magnify = element('magnify', HTMLInputElement);
    this.magnify.onchange = () => this.show(this.shown);
    if (this.hasChanges) this.show(0);
  }

  /**
   * Shows that frame's change if it has one, and otherwise keeps the last.
   * @param {number} frame
   * @param {number} seat
   */
  draw(frame, seat) {
    const own = this.changes.filter((change) => change.frame === frame);
    const number = this.changes.indexOf(own.find(({player}) => player === seat + 1) || own[0]);
    if (number >= 0 && number !== this.shown) this.show(number);
  }

  /** @param {number} number */
  show(number) {
    this.shown = number;
    this.buttons.forEach((button, i) => button.setAttribute('aria-pressed', String(i === number)));
    const {pixels, box, ignored} = this.changes[number];
    const [screen] = this.pictures[number];
    const [golden, now] = this.pictures[number].map(({image}) => image());
    const canvases = ['The golden\'s picture', 'Today\'s picture', 'The pixels that differ']
      .map((title) => makeScreen(screen, title));
    paintScreen(canvases[0], golden);
    paintScreen(canvases[1], now);
    paintDifference(canvases[2], golden, now, ignored);

    /** @type {PixelBox} */
    const whole = [0, 0, screen.width, screen.height];
    const view = this.magnify.checked ? closeUpOf(box, screen) : whole;
    const lenses = canvases.map((canvas) => make('div', 'lens', placeLayer(canvas, whole, view)));
    lenses[2].append(placeLayer(make('div', 'box'), box, view));
    const captions = [make('figcaption', 'golden', 'golden'), make('figcaption', 'now', 'now'),
      make('figcaption', 'pixels', `difference: ${counted(pixels, 'pixel')}`)];
    element('panels', HTMLElement).replaceChildren(
      ...lenses.map((lens, i) => make('figure', '', lens, captions[i])));
  }
}

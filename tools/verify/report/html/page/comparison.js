// This shows a picture that changed: the golden's, today's, and where they differ.
/* global element, make, counted, clamp, colourOf, makeScreen, paintScreen */
/* exported Comparison */
'use strict';

const DIMMING = 0.35;
const MOST_MAGNIFIED = 8;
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
 * Returns the CSS transform that fills a panel with the box.
 * @param {PixelBox} box
 * @param {Picture} screen
 */
function magnificationOf([x, y, across, down], {width, height}) {
  const room = 2 * ROOM_ROUND_BOX;
  const scale = clamp(Math.min(width / (across + room), height / (down + room)), 1, MOST_MAGNIFIED);
  const shiftOf = (/** @type {number} */ middle) => 100 * clamp(0.5 - middle * scale, 1 - scale, 0);
  return `translate(${shiftOf((x + across / 2) / width)}%, ${shiftOf((y + down / 2) / height)}%) ` +
      `scale(${scale})`;
}

/**
 * @param {PixelBox} box
 * @param {Picture} screen
 */
function makeBox([x, y, across, down], {width, height}) {
  const percent = (/** @type {number} */ share) => `${100 * share}%`;
  const box = make('div', 'box');
  Object.assign(box.style, {left: percent(x / width), top: percent(y / height),
    width: percent(across / width), height: percent(down / height)});
  return box;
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

    /** @type {(ink: string, caption: string, ...layers: HTMLElement[]) => HTMLElement} */
    const makePanel = (ink, caption, ...layers) => {
      const picture = make('div', '', ...layers);
      if (this.magnify.checked) picture.style.transform = magnificationOf(box, screen);
      return make('figure', '', make('div', 'lens', picture), make('figcaption', ink, caption));
    };
    element('panels', HTMLElement).replaceChildren(makePanel('golden', 'golden', canvases[0]),
      makePanel('now', 'now', canvases[1]),
      makePanel('pixels', `difference: ${counted(pixels, 'pixel')}`, canvases[2],
        makeBox(box, screen)));
  }
}

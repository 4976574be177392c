// This shows the game's own screen, from the nearest frame that it was kept for.
/* global report, element, counted */
/* exported Screens, makeScreen, paintScreen */
'use strict';

// Beyond this a suite's picture is dimmed. The page of `view` has them all along the replay.
const STALE_AFTER_FRAMES = 15;

/**
 * @param {Picture} picture
 * @param {string} title
 */
function makeScreen({width, height}, title) {
  return Object.assign(document.createElement('canvas'), {width, height, title});
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {ImageData} image
 */
function paintScreen(canvas, image) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.putImageData(image, 0, 0);
}

class Screens {
  /**
   * @param {Scene} scene
   * @param {(frame: number) => void} seek
   */
  constructor({stills}, seek) {
    this.stills = stills;
    this.seek = seek;
    /** @type {Still | undefined} */
    this.shown = undefined;
    this.canvases = stills.slice(0, 1).flatMap(({screens}) => screens.map((screen, i) =>
      makeScreen(screen, screens.length > 1 ? `Player ${i + 1}'s screen` : 'The game\'s screen')));
    this.grid = element('screens', HTMLElement);
    this.grid.replaceChildren(...this.canvases);
    this.grid.classList.toggle('several', this.canvases.length > 1);
  }

  /** @param {number} frame */
  draw(frame) {
    if (this.stills.length === 0) return;
    this.link('earlier', this.stills.filter((each) => each.frame < frame).pop());
    this.link('later', this.stills.find((each) => each.frame > frame));

    const distanceTo = (/** @type {Still} */ each) => Math.abs(each.frame - frame);
    const still = this.stills.reduce((a, b) => distanceTo(b) < distanceTo(a) ? b : a);
    this.grid.classList.toggle('stale', report.isSuite && distanceTo(still) > STALE_AFTER_FRAMES);
    element('caption', HTMLElement).textContent = `screen on frame ${still.frame}`;
    element('gap', HTMLElement).textContent = still.frame === frame ? '' :
      `(${counted(distanceTo(still), 'frame')} ${still.frame < frame ? 'ago' : 'ahead'})`;
    if (still === this.shown) return;
    this.shown = still;
    still.screens.forEach((screen, i) => paintScreen(this.canvases[i], screen.image()));
  }

  /**
   * @param {string} id The id of a button.
   * @param {Still | undefined} still
   */
  link(id, still) {
    const button = element(id, HTMLButtonElement);
    button.disabled = !still;
    button.onclick = () => still && this.seek(still.frame);
  }
}

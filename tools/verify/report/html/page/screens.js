// This shows the game's own screen, on the frames that it was kept for.
/* global element, unpackScreen */
/* exported Screens */
'use strict';

const STALE_AFTER_FRAMES = 15;

class Screens {
  /**
   * @param {Recording} recording
   * @param {(frame: number) => void} seek
   */
  constructor({stills}, seek) {
    this.stills = stills;
    this.seek = seek;
    /** @type {Still | undefined} */
    this.shown = undefined;
    this.canvases = stills.slice(0, 1).flatMap(({screens}) => screens.map(({width, height}, i) => {
      const canvas = Object.assign(document.createElement('canvas'), {width, height});
      canvas.title = screens.length > 1 ? `Player ${i + 1}'s screen` : 'The game\'s screen';
      return canvas;
    }));
    this.grid = element('screens', HTMLElement);
    this.grid.replaceChildren(...this.canvases);
    this.grid.classList.toggle('several', this.canvases.length > 1);
  }

  /** @param {number} frame */
  draw(frame) {
    if (this.stills.length === 0) return;
    const still = this.stills.filter((each) => each.frame <= frame).pop() || this.stills[0];
    this.link('earlier', this.stills.filter((each) => each.frame < frame).pop());
    this.link('later', this.stills.find((each) => each.frame > frame));
    const isSparse = this.stills.length < 10;
    this.grid.classList.toggle('stale', isSparse && frame - still.frame > STALE_AFTER_FRAMES);
    if (still !== this.shown) this.paint(still);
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

  /** @param {Still} still */
  async paint(still) {
    this.shown = still;
    const images = await Promise.all(still.screens.map(unpackScreen));
    if (this.shown !== still || !this.canvases[0].isConnected) return;
    images.forEach((image, i) => {
      const context = /** @type {CanvasRenderingContext2D} */ (this.canvases[i].getContext('2d'));
      context.putImageData(image, 0, 0);
    });
    element('caption', HTMLElement).textContent = `screen on frame ${still.frame}`;
  }
}

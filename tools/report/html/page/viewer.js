// Playing one scene: the cursor, its controls, and the values under it.
/* global report, element, seriesOf, drawStage, drawPlots, plotIndexAt */
/* exported Viewer, make */
'use strict';

const FRAMES_PER_MS = 60 / 1000;

/**
 * Strings among the children become text, never markup.
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
function make(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

class Viewer {
  constructor() {
    /** @type {Scene | undefined} */
    this.scene = undefined;
    this.index = 0;
    this.animation = 0;  // the pending request, while it plays
    this.scrubber = element('scrubber', HTMLInputElement);
    this.follow = element('follow', HTMLInputElement);
    this.player = element('player', HTMLSelectElement);
    this.plots = element('plots', HTMLCanvasElement);

    this.scrubber.oninput = () => this.seek(this.scrubber.valueAsNumber);
    this.follow.onchange = this.player.onchange = window.onresize = () => this.draw();
    this.plots.onpointerdown = this.plots.onpointermove = ({buttons, offsetX}) => {
      if (this.scene && buttons) this.seek(plotIndexAt(this.plots, this.scene, offsetX));
    };
    element('play', HTMLButtonElement).onclick = () => this.toggle();
    element('divergence', HTMLButtonElement).onclick = () => this.seekDivergence();
  }

  /** @param {Scene | undefined} scene */
  show(scene) {
    this.pause();
    this.scene = scene;
    element('viewer', HTMLElement).hidden = !scene;
    if (!scene) return;
    this.scrubber.max = String(scene.length - 1);
    this.player.replaceChildren(...scene.now.map((_, seat) => new Option(`Player ${seat + 1}`)));
    this.player.hidden = scene.now.length === 1;
    element('divergence', HTMLButtonElement).disabled = !scene.recording.divergence;
    this.index = 0;
    this.draw();
    this.seekDivergence();
  }

  seekDivergence() {
    if (!this.scene || !this.scene.recording.divergence) return;
    const {divergence, firstFrame} = this.scene.recording;
    this.player.selectedIndex = Math.min(divergence.player, this.scene.now.length) - 1;
    this.seek(divergence.frame - firstFrame);
  }

  /** @param {number} index */
  seek(index) {
    this.pause();
    this.moveTo(index);
  }

  /** @param {number} index */
  moveTo(index) {
    if (!this.scene) return;
    this.index = Math.max(0, Math.min(index, this.scene.length - 1));
    this.draw();
  }

  toggle() {
    if (this.animation || !this.scene) return this.pause();
    const last = this.scene.length - 1;
    const from = this.index === last ? 0 : this.index;
    const began = performance.now();
    const advance = () => {
      this.moveTo(from + Math.floor((performance.now() - began) * FRAMES_PER_MS));
      this.animation = requestAnimationFrame(advance);
      if (this.index === last) this.pause();
    };
    element('play', HTMLButtonElement).textContent = 'Pause';
    return advance();
  }

  pause() {
    cancelAnimationFrame(this.animation);
    this.animation = 0;
    element('play', HTMLButtonElement).textContent = 'Play';
  }

  draw() {
    const {scene, index} = this;
    if (!scene) return;
    const seat = this.player.selectedIndex;
    const {firstFrame} = scene.recording;
    this.scrubber.value = String(index);
    element('frame', HTMLOutputElement).value =
        `frame ${firstFrame + index} of ${firstFrame + scene.length - 1}`;
    const cursor = {index, seat, follows: this.follow.checked};
    drawStage(element('stage', HTMLCanvasElement), scene, cursor);
    drawPlots(this.plots, scene, cursor);

    const held = (seriesOf(scene.now[seat], 'buttons').text(index) || '').split('+');
    element('buttons', HTMLElement).replaceChildren(...report.buttons.map(
      (name) => make('kbd', held.includes(name) ? 'held' : '', name)));
    const rows = [...scene.now[seat].values()].map(({name, text}) => {
      const before = seriesOf(scene.golden[seat], name).text(index);
      const now = text(index) || '';
      const cells = [name, before || '', now].map((shown) => make('td', '', shown));
      const differs = before !== undefined && before.toLowerCase() !== now.toLowerCase();
      return make('tr', differs ? 'differs' : '', ...cells);
    });
    element('fields', HTMLElement).replaceChildren(...rows);
  }
}

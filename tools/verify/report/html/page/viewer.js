// This plays one scene, and owns the cursor and its controls.
/* global element, make, Stage, Screens, Plots, suggestColumns, Values */
/* exported Viewer */
'use strict';

const FRAMES_PER_SECOND = 60;
const DRAG_PIXELS = 8;

/** @typedef {{index: number, seat: number}} Cursor */

/**
 * Parses a frame or m:ss, as parse_moment in stretch.h does. Returns NaN for anything else.
 * @param {string} text
 */
function parseMoment(text) {
  const [, minutes, seconds] = /^(\d+):([0-5]\d)$/.exec(text) || [];
  if (minutes) return Math.max(1, (Number(minutes) * 60 + Number(seconds)) * FRAMES_PER_SECOND);
  return /^\d+$/.test(text) ? Number(text) : NaN;
}

/** @param {number} frame */
function timeOf(frame) {
  const seconds = Math.floor(frame / FRAMES_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/**
 * Returns the first thing that went wrong, if it is among the frames that are drawn.
 * @param {Scene} scene
 */
function troubleIn({recording: {divergence, failureFrames, firstFrame}, length}) {
  const troubles = failureFrames.map((frame) => ({frame, player: 0, label: 'Failure'}));
  if (divergence) troubles.unshift({...divergence, label: 'Divergence'});
  return troubles.find(({frame}) => frame >= firstFrame && frame < firstFrame + length);
}

/** @param {Scene} scene */
function makeInks({recording, golden, now}) {
  const inks = [
    [golden.length > 0, 'golden', now.length > 1 ? '━ golden, of the chosen player' : '━ golden'],
    [golden.length > 0 && now.length === 1, 'now', '━ now'],
    [recording.divergence, 'diverges', '○ first divergence'],
    [recording.failureFrames.length > 0, 'failure', '┃ failure'],
  ];
  return inks.filter(([isUsed]) => isUsed)
    .map(([, ink, text]) => make('span', `${ink}`, `${text}`));
}

// A new viewer takes over the page's controls from the one before.
class Viewer {
  /**
   * @param {Scene} scene
   * @param {object} options
   * @param {number} options.frames The length of the whole replay.
   * @param {string[]} options.plotted The columns that were last chosen, if any were.
   * @param {() => void} options.onRest Called when the cursor has come to rest.
   */
  constructor(scene, {frames, plotted, onRest}) {
    this.scene = scene;
    this.onRest = onRest;
    this.firstFrame = scene.recording.firstFrame;
    this.lastFrame = this.firstFrame + scene.length - 1;
    this.frame = this.firstFrame;
    this.seat = 0;
    this.animation = 0;  // the pending request, while it plays
    this.trouble = troubleIn(scene);
    this.entry = element('frame', HTMLInputElement);
    this.scrubber = element('scrubber', HTMLInputElement);
    this.follow = element('follow', HTMLInputElement);

    this.stage = new Stage(scene);
    this.screens = new Screens(scene.recording, (frame) => this.seek(frame));
    this.plots = new Plots(scene);
    this.hasPictures = Boolean(this.stage.bounds) || scene.recording.stills.length > 0;
    this.chosen = plotted.filter((name) => scene.now[0].has(name));
    this.plotted =
        this.chosen.length > 0 ? this.chosen : suggestColumns(scene, this.hasPictures ? 2 : 5);
    this.values = new Values(scene, this.plotted, {
      onSeat: (seat) => this.seek(this.frame, seat),
      onPlot: (name) => this.togglePlot(name),
    });

    this.layOut(frames);
    this.listen();
    this.listenToPlots();
    this.resize();
    this.follow.checked = this.stage.isFar();
  }

  /** @param {number} frames */
  layOut(frames) {
    element('viewer', HTMLElement).hidden = false;
    element('replay', HTMLElement).classList.toggle('pictureless', !this.hasPictures);
    element('sketch', HTMLElement).hidden = !this.stage.bounds;
    element('film', HTMLElement).hidden = this.scene.recording.stills.length === 0;
    element('length', HTMLElement).textContent = `of ${frames}`;
    element('inks', HTMLElement).replaceChildren(...makeInks(this.scene));
    Object.assign(element('divergence', HTMLButtonElement),
      {disabled: !this.trouble, textContent: this.trouble ? this.trouble.label : 'Divergence'});
    Object.assign(this.scrubber, {min: this.firstFrame, max: this.lastFrame});
  }

  listen() {
    element('play', HTMLButtonElement).onclick = () => this.toggle();
    element('back', HTMLButtonElement).onclick = () => this.step(-1);
    element('forward', HTMLButtonElement).onclick = () => this.step(1);
    element('divergence', HTMLButtonElement).onclick = () => this.seekTrouble();
    this.scrubber.oninput = () => this.seek(this.scrubber.valueAsNumber);
    this.follow.onchange = () => this.draw();
    this.entry.onfocus = () => {
      this.pause();
      this.entry.select();
    };
    this.entry.oninput = () => this.entry.setCustomValidity('');
    this.entry.onkeydown = ({key}) => {
      if (key === 'Escape') this.draw();
      if (key === 'Escape' || (key === 'Enter' && this.seekTyped())) this.entry.blur();
    };
    // A phone's keyboard may have no Enter.
    this.entry.onblur = () => {
      const frame = parseMoment(this.entry.value.trim());
      this.seek(frame >= this.firstFrame && frame <= this.lastFrame ? frame : this.frame);
    };
  }

  // A finger may mean to scroll, so it moves the cursor only by a tap or by going sideways.
  listenToPlots() {
    const {canvas} = this.plots;
    const seekTo = (/** @type {MouseEvent} */ {clientX}) => this.seek(
      this.firstFrame + this.plots.indexAt(clientX - canvas.getBoundingClientRect().left));
    let start = {x: 0, y: 0};
    let isDragging = false;
    canvas.onclick = seekTo;
    canvas.onpointerdown = (event) => {
      start = {x: event.clientX, y: event.clientY};
      isDragging = event.pointerType === 'mouse';
      if (isDragging) seekTo(event);
    };
    canvas.onpointermove = (event) => {
      if (!event.buttons) return;
      const [across, down] = [event.clientX - start.x, event.clientY - start.y].map(Math.abs);
      isDragging = isDragging || across > Math.max(DRAG_PIXELS, 2 * down);
      if (isDragging) seekTo(event);
    };
  }

  /** @param {string} name */
  togglePlot(name) {
    const others = this.plotted.filter((other) => other !== name);
    this.chosen = this.plotted = others.length < this.plotted.length ? others : [...others, name];
    this.resize();
  }

  /** Returns false, and says why, if there is no such frame. */
  seekTyped() {
    const frame = parseMoment(this.entry.value.trim());
    if (frame >= this.firstFrame && frame <= this.lastFrame) {
      this.seek(frame);
      return true;
    }
    this.entry.setCustomValidity(`Give a frame from ${this.firstFrame} to ${this.lastFrame}, ` +
        `or a time up to ${timeOf(this.lastFrame)}.`);
    return this.entry.reportValidity();
  }

  seekTrouble() {
    if (!this.trouble) return;
    this.seek(this.trouble.frame, this.trouble.player > 0 ? this.trouble.player - 1 : this.seat);
  }

  /** @param {number} frames */
  step(frames) {
    this.seek(this.frame + frames);
  }

  /** @param {number} frame */
  seek(frame, seat = this.seat) {
    const oldSeat = this.seat;
    this.seat = Math.max(0, Math.min(seat, this.scene.now.length - 1));
    if (this.seat !== oldSeat) this.resize();
    this.moveTo(frame);
    this.pause();
  }

  /** @param {number} frame */
  moveTo(frame) {
    this.frame = Math.max(this.firstFrame, Math.min(frame, this.lastFrame));
    this.draw();
  }

  toggle() {
    if (this.animation) return this.pause();
    const from = this.frame === this.lastFrame ? this.firstFrame : this.frame;
    const began = performance.now();
    const advance = () => {
      this.moveTo(from + Math.floor((performance.now() - began) / 1000 * FRAMES_PER_SECOND));
      this.animation = requestAnimationFrame(advance);
      if (this.frame === this.lastFrame) this.pause();
    };
    element('play', HTMLButtonElement).textContent = 'Pause';
    return advance();
  }

  pause() {
    cancelAnimationFrame(this.animation);
    this.animation = 0;
    element('play', HTMLButtonElement).textContent = 'Play';
    this.onRest();
  }

  resize() {
    const share = this.hasPictures ? 0.085 : 0.65 / Math.max(this.plotted.length, 4);
    this.plots.draw(this.plotted, this.seat, Math.max(52, Math.round(innerHeight * share)));
    this.drawCanvases();
  }

  get cursor() {
    return {index: this.frame - this.firstFrame, seat: this.seat};
  }

  drawCanvases() {
    this.stage.draw(this.cursor, this.follow.checked);
    this.plots.moveCursor(this.cursor.index);
  }

  draw() {
    // This comes first, since reading sizes after a change makes the browser lay the page out.
    this.drawCanvases();
    this.scrubber.value = this.entry.value = String(this.frame);
    this.entry.setCustomValidity('');
    element('time', HTMLElement).textContent = timeOf(this.frame);
    this.screens.draw(this.frame);
    this.values.draw(this.cursor);
  }
}

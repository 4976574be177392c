// This plays one scene, and owns the cursor and its controls.
/* global element, clamp, routeOf, subjectOf, findDifferences, suggestPlots */
/* global Stage, Screens, Comparison, Plots, Players, Values, showLegend */
/* exported Viewer */
'use strict';

const FRAMES_PER_SECOND = 60;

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
function troubleIn({recording: {divergence, failures, pictureChanges, firstFrame}, now, length}) {
  const troubles = failures.map((failure) =>
    ({frame: failure.frame, player: subjectOf(failure, now).seat + 1, label: 'Failure'}));
  troubles.push(...pictureChanges.map(({frame, player}) => ({frame, player, label: 'Difference'})));
  if (divergence) troubles.unshift({...divergence, label: 'Divergence'});
  return troubles.find(({frame}) => frame >= firstFrame && frame < firstFrame + length);
}

// A new viewer takes over the page's controls from the one before.
class Viewer {
  /**
   * @param {Scene} scene
   * @param {object} options
   * @param {number} options.frames The length of the whole replay.
   * @param {string[] | undefined} options.plots The columns that the reader last chose, if any.
   * @param {() => void} options.onRest Called when the cursor has come to rest.
   */
  constructor(scene, {frames, plots, onRest}) {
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

    const routes = {golden: scene.golden.map(routeOf), now: scene.now.map(routeOf)};
    const differences = findDifferences(scene);
    this.stage = new Stage(scene, routes);
    this.screens = new Screens(scene, (frame) => this.seek(frame));
    this.comparison = new Comparison(scene, (frame, seat) => this.seek(frame, seat));
    this.plots = new Plots(scene, routes, (frame) => this.seek(frame));
    this.players = new Players(scene, (seat) => this.seek(this.frame, seat));
    this.hasPictures = Boolean(this.stage.camera) || scene.stills.length > 0;

    // A choice of columns that this game lacks is no choice.
    const known = (plots || []).filter((name) => scene.now[0].has(name));
    this.chosen = plots && (known.length > 0 || plots.length === 0) ? known : undefined;
    this.plotted = this.chosen || suggestPlots(scene, differences, this.hasPictures ? 2 : 5);
    this.values = new Values(scene, differences,
      {isPlotted: (key) => this.plotted.includes(key), togglePlot: (key) => this.togglePlot(key)});

    this.layOut(frames);
    this.listen();
    this.resize();
    this.stage.chooseCamera();
  }

  /** @param {number} frames */
  layOut(frames) {
    element('viewer', HTMLElement).hidden = false;
    element('sketch', HTMLElement).hidden = !this.stage.camera;
    element('film', HTMLElement).hidden = this.scene.stills.length === 0;
    element('length', HTMLElement).textContent = `of ${frames}`;
    const {divergence, failures} = this.scene.recording;
    const layouts = {
      pictureless: !this.hasPictures,
      filmed: this.scene.stills.length > 0,
      compared: this.comparison.hasChanges,
      repainted: this.comparison.hasChanges && !divergence && failures.length === 0,
    };
    for (const [name, applies] of Object.entries(layouts)) {
      element('replay', HTMLElement).classList.toggle(name, applies);
    }
    showLegend(this.scene, this.stage);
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

  /** @param {string} name */
  togglePlot(name) {
    const others = this.plotted.filter((other) => other !== name);
    this.chosen = this.plotted = others.length < this.plotted.length ? others : [...others, name];
    this.resize();
    this.onRest();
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
    if (this.trouble) this.seek(this.trouble.frame, this.trouble.player - 1);
  }

  /** @param {number} frames */
  step(frames) {
    this.seek(this.frame + frames);
  }

  /** @param {number} frame */
  seek(frame, seat = this.seat) {
    const oldSeat = this.seat;
    this.seat = clamp(seat, 0, this.scene.now.length - 1);
    if (this.seat !== oldSeat) this.resize();
    this.moveTo(frame);
    this.pause();
  }

  /** @param {number} frame */
  moveTo(frame) {
    this.frame = clamp(frame, this.firstFrame, this.lastFrame);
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
    this.stage.resize();
    this.drawCanvases();
  }

  get cursor() {
    return {index: this.frame - this.firstFrame, seat: this.seat};
  }

  drawCanvases() {
    this.stage.draw(this.cursor);
    this.plots.moveCursor(this.cursor.index);
  }

  draw() {
    // This comes first, since reading sizes after a change makes the browser lay the page out.
    this.drawCanvases();
    this.scrubber.value = this.entry.value = String(this.frame);
    this.entry.setCustomValidity('');
    element('time', HTMLElement).textContent = timeOf(this.frame);
    this.screens.draw(this.frame);
    this.comparison.draw(this.frame, this.seat);
    this.players.draw(this.cursor);
    this.values.draw(this.cursor);
  }
}

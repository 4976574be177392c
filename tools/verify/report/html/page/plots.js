// This plots one player's columns against time: numbers as lines, and words as bands.
/* global element, colourOf, sizedContext, seriesOf, keyOf, varies */
/* exported Plots, suggestColumns */
'use strict';

const PLOT_LEFT = 58;
const PLOT_RIGHT = 8;
const PLOT_PADDING = 7;
const NAME_HEIGHT = 14;

/**
 * @typedef {{colour: string, series: Series}} Line
 * @typedef {{top: number, height: number}} Lane
 */

/**
 * Picks the columns that first differ, then the speeds, then any others that change.
 * @param {Scene} scene
 * @param {number} count
 */
function suggestColumns({recording: {divergence}, now}, count) {
  const names = [...now[0].keys()].filter((name) => name !== 'buttons');
  const changing = names.filter((name) => now.some((track) => varies(seriesOf(track, name))));
  const speeds = changing.filter((name) => name === 'vx' || name === 'vy');
  const differing = divergence ? divergence.columns.map(keyOf) : [];
  const wanted = [...differing, ...speeds, ...(changing.length > 0 ? changing : ['buttons'])];
  return [...new Set(wanted)].filter((name) => now[0].has(name)).slice(0, count);
}

/** @param {number} value */
function axisLabel(value) {
  return Math.abs(value) >= 1e7 ? value.toExponential(1) :
    String(Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(4)));
}

class Plots {
  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.canvas = element('plots', HTMLCanvasElement);
    this.frameWidth = 0;
  }

  /** @param {number} index */
  xOf(index) {
    return PLOT_LEFT + (index + 0.5) * this.frameWidth;
  }

  /** @param {number} x In CSS pixels. */
  indexAt(x) {
    return Math.floor((x - PLOT_LEFT) / this.frameWidth);
  }

  /** @param {number} index */
  moveCursor(index) {
    element('cursor', HTMLElement).style.left = `${this.xOf(index)}px`;
  }

  /**
   * @param {string[]} names
   * @param {number} seat
   * @param {number} rowHeight
   */
  draw(names, seat, rowHeight) {
    const {golden, now, length, recording} = this.scene;
    this.canvas.style.height = `${names.length * rowHeight}px`;
    this.frameWidth = (this.canvas.clientWidth - PLOT_LEFT - PLOT_RIGHT) / length;
    const context = sizedContext(this.canvas);
    names.forEach((name, row) => {
      const lines = [{colour: 'golden', series: seriesOf(golden[seat], name)},
        {colour: `player-${seat + 1}`, series: seriesOf(now[seat], name)}]
        .filter(({series}) => series.numbers.length > 0);
      const top = row * rowHeight;
      const lane = {top: top + NAME_HEIGHT + PLOT_PADDING,
        height: rowHeight - NAME_HEIGHT - 2 * PLOT_PADDING};
      if (lines.some(({series}) => series.hasWords)) this.drawBands(context, lines, lane);
      else this.drawLines(context, lines, lane, name === 'y' || name === 'vy');
      context.fillStyle = colourOf('page');
      if (row > 0) context.fillRect(0, top, this.canvas.clientWidth, 1);
      context.fillStyle = colourOf('text');
      context.textAlign = 'left';
      context.fillText(seriesOf(now[seat], name).name, 6, top + 9);
    });

    const mark = (/** @type {string} */ colour, /** @type {number} */ frame) => {
      const index = frame - recording.firstFrame;
      context.fillStyle = colourOf(colour);
      if (index < 0 || index >= length) return;
      context.fillRect(Math.round(this.xOf(index)) - 1, 0, 2, this.canvas.clientHeight);
    };
    for (const frame of recording.failureFrames) mark('bad', frame);
    if (recording.divergence) mark('diverges', recording.divergence.frame);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Line[]} lines
   * @param {Lane} lane
   * @param {boolean} growsDown True if values grow downward, as in a level.
   */
  drawLines(context, lines, {top, height}, growsDown) {
    let [low, high] = [Infinity, -Infinity];
    for (const value of lines.flatMap(({series}) => [...series.numbers.filter(Number.isFinite)])) {
      [low, high] = [Math.min(low, value), Math.max(high, value)];
    }
    if (low > high) return;
    const yOf = (/** @type {number} */ value) => {
      const share = low === high ? 0.5 : (value - low) / (high - low);
      return top + height * (growsDown ? share : 1 - share);
    };
    context.fillStyle = colourOf('line');
    const width = this.scene.length * this.frameWidth;
    if (low < 0 && high > 0) context.fillRect(PLOT_LEFT, yOf(0), width, 1);
    context.fillStyle = colourOf('quiet');
    context.textAlign = 'right';
    for (const end of new Set([low, high])) {
      context.fillText(axisLabel(end), PLOT_LEFT - 5, yOf(end));
    }

    context.lineJoin = context.lineCap = 'round';
    for (const {colour, series: {numbers}} of lines) {
      context.strokeStyle = colourOf(colour);
      context.lineWidth = colour === 'golden' ? 3 : 2;
      context.beginPath();
      numbers.forEach((value, index) => {
        if (!Number.isFinite(numbers[index - 1])) context.moveTo(this.xOf(index - 0.5), yOf(value));
        context.lineTo(this.xOf(index), yOf(value));
      });
      context.stroke();
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Line[]} lines
   * @param {Lane} lane
   */
  drawBands(context, lines, lane) {
    const height = Math.min((lane.height + PLOT_PADDING) / lines.length, 22);
    context.textAlign = 'left';
    lines.forEach(({colour, series: {numbers, text}}, row) => {
      const top = lane.top - PLOT_PADDING / 2 + row * height;
      context.fillStyle = colourOf(colour);
      for (let from = 0, to = 0, run = 0; from < numbers.length; from = to, ++run) {
        const word = text(from) || '';
        while (to < numbers.length && text(to) === text(from)) ++to;
        const [left, width] = [this.xOf(from - 0.5), (to - from) * this.frameWidth];
        context.globalAlpha = run % 2 === 0 ? 0.14 : 0.32;
        context.fillRect(left, top, width, height - 1);
        context.globalAlpha = 1;
        if (width < 12 || context.measureText(word).width + 6 > width) continue;
        context.fillText(word, left + 3, top + height / 2);
      }
    });
  }
}

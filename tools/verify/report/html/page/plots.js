// This plots one player's columns against time: numbers as lines, and words as bands.
/* global element, colourOf, sizedContext, seriesOf, drawSymbol, DRAG_PIXELS */
/* exported Plots */
'use strict';

const PLOT_LEFT = 58;
const PLOT_RIGHT = 8;
const PLOT_PADDING = 7;
const NAME_HEIGHT = 14;

/**
 * @typedef {{colour: string, series: Series, route: Route}} Line
 * @typedef {{top: number, height: number}} Lane
 */

/** @param {number} value */
function axisLabel(value) {
  return Math.abs(value) >= 1e7 ? value.toExponential(1) :
    String(Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(4)));
}

class Plots {
  /**
   * @param {Scene} scene
   * @param {Routes} routes
   * @param {(frame: number) => void} seek
   */
  constructor(scene, routes, seek) {
    this.scene = scene;
    this.routes = routes;
    this.canvas = element('plots', HTMLCanvasElement);
    this.frameWidth = 0;
    this.listen(seek);
  }

  /**
   * A finger may mean to scroll, so it moves the cursor only by a tap or by going sideways.
   * @param {(frame: number) => void} seek
   */
  listen(seek) {
    const {canvas} = this;
    const seekTo = (/** @type {MouseEvent} */ {clientX}) => seek(this.scene.recording.firstFrame +
        Math.floor((clientX - canvas.getBoundingClientRect().left - PLOT_LEFT) / this.frameWidth));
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

  /** @param {number} index */
  xOf(index) {
    return PLOT_LEFT + (index + 0.5) * this.frameWidth;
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
    const {golden, now, length} = this.scene;
    this.canvas.style.height = `${names.length * rowHeight}px`;
    this.frameWidth = (this.canvas.clientWidth - PLOT_LEFT - PLOT_RIGHT) / length;
    const context = sizedContext(this.canvas);
    this.markTroubles(context);
    names.forEach((name, row) => {
      const lines = [
        {colour: 'golden', series: seriesOf(golden[seat], name), route: this.routes.golden[seat]},
        {colour: `player-${seat + 1}`, series: seriesOf(now[seat], name),
          route: this.routes.now[seat]},
      ].filter(({series}) => series.length > 0);
      const top = row * rowHeight;
      const lane = {top: top + NAME_HEIGHT + PLOT_PADDING,
        height: rowHeight - NAME_HEIGHT - 2 * PLOT_PADDING};
      if (lines.some(({series}) => series.hasWords)) this.drawBands(context, lines, lane);
      else this.drawLines(context, lines, lane, name);
      for (const {colour, route} of lines) {
        for (const {kind, index} of route.events) {
          drawSymbol(context, kind, colour, {x: this.xOf(index), y: top + 9});
        }
      }
      context.fillStyle = colourOf('page');
      if (row > 0) context.fillRect(0, top, this.canvas.clientWidth, 1);
      context.fillStyle = colourOf('text');
      context.textAlign = 'left';
      context.fillText(seriesOf(now[seat], name).name, 6, top + 9);
    });
  }

  /** @param {CanvasRenderingContext2D} context */
  markTroubles(context) {
    const {recording: {failures, pictureChanges, divergence, firstFrame}, length} = this.scene;
    const mark = (/** @type {string} */ colour, /** @type {number} */ frame) => {
      const index = frame - firstFrame;
      context.fillStyle = colourOf(colour);
      if (index < 0 || index >= length) return;
      context.fillRect(Math.round(this.xOf(index)) - 1, 0, 2, this.canvas.clientHeight);
    };
    for (const {frame} of pictureChanges) mark('pixels', frame);
    for (const {frame} of failures) mark('bad', frame);
    if (divergence) mark('diverges', divergence.frame);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Line[]} lines
   * @param {Lane} lane
   * @param {string} name
   */
  drawLines(context, lines, {top, height}, name) {
    // These grow downward, as in a level.
    const growsDown = /(^|[._])v?y$/.test(name);
    const isOfPath = name === 'x' || name === 'y';
    const ranges = lines.map(({series}) => series.range());
    const low = Math.min(...ranges.map(([least]) => least));
    const high = Math.max(...ranges.map(([, most]) => most));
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
    for (const {colour, series, route} of lines) {
      const numbers = series.numbers();
      context.strokeStyle = colourOf(colour);
      context.lineWidth = colour === 'golden' ? 3 : 2;
      context.beginPath();
      numbers.forEach((value, index) => {
        const isBroken = !Number.isFinite(numbers[index - 1]) ||
            (isOfPath && route.breaks.has(index));
        if (isBroken) context.moveTo(this.xOf(index - 0.5), yOf(value));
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
    lines.forEach(({colour, series}, row) => {
      const top = lane.top - PLOT_PADDING / 2 + row * height;
      const {rows, cells} = series.changes;
      context.fillStyle = colourOf(colour);
      rows.forEach((from, run) => {
        const word = series.textOf(cells[run]);
        const left = this.xOf(from - 0.5);
        const width = ((rows[run + 1] || series.length) - from) * this.frameWidth;
        context.globalAlpha = run % 2 === 0 ? 0.14 : 0.32;
        context.fillRect(left, top, width, height - 1);
        context.globalAlpha = 1;
        if (width < 12 || context.measureText(word).width + 6 > width) return;
        context.fillText(word, left + 3, top + height / 2);
      });
    });
  }
}

// This writes names on the stage, and points at what is out of view.
/* global clamp, colourOf, drawSymbol */
/* exported Labels */
'use strict';

/** @typedef {{left: number, top: number, width: number, height: number}} Box */

const MOST_LABELS = 10;
const MOST_POINTERS = 5;
const LABEL_HEIGHT = 15;
const LABEL_PADDING = 4;

// A pointer keeps this far from each edge, in pixels. The camera's buttons are at the top.
const POINTER_MARGIN = {side: 10, top: 48, bottom: 28};

// Holds the labels of one picture. Those that come first win when there is no room for all.
class Labels {
  /** @param {CanvasRenderingContext2D} context It draws in CSS pixels. */
  constructor(context) {
    this.context = context;
    this.width = context.canvas.clientWidth;
    this.height = context.canvas.clientHeight;
    /** @type {string[]} */
    this.written = [];
    /** @type {Box[]} */
    this.taken = [];
    /** @type {string[]} */
    this.pointedAt = [];
  }

  /** @param {Point} point */
  isInView({x, y}) {
    return x >= 0 && x <= this.width && y >= 0 && y <= this.height;
  }

  /**
   * No label will cover it.
   * @param {Box} box
   */
  keepClear(box) {
    if (Number.isFinite(box.left + box.top)) this.taken.push(box);
  }

  /**
   * Writes a label so many pixels above a point, or points at it if it is out of view.
   * @param {string} text
   * @param {string} colour
   * @param {Point} point
   * @param {number} rise
   */
  add(text, colour, point, rise) {
    if (this.isInView(point)) this.write(text, colour, {x: point.x, y: point.y - rise});
    else this.pointAt(text, colour, point);
  }

  /**
   * Does nothing if the point is in view.
   * @param {string} text
   * @param {string} colour
   * @param {Point} point
   */
  pointAt(text, colour, point) {
    if (this.pointedAt.length === MOST_POINTERS || !Number.isFinite(point.x + point.y)) return;
    if (this.isInView(point)) return;
    const {side, top, bottom} = POINTER_MARGIN;
    const edge = {x: clamp(point.x, side, this.width - side),
      y: clamp(point.y, top, this.height - bottom)};
    const angle = Math.atan2(point.y - edge.y, point.x - edge.x);
    const reach = this.context.measureText(text).width / 2 + LABEL_PADDING + side;
    const middle = this.write(text, colour,
      {x: edge.x + (edge.x < this.width / 2 ? reach : -reach), y: edge.y});
    if (!middle) return;
    drawSymbol(this.context, 'arrow', colour, {x: edge.x, y: middle.y}, angle);
    this.pointedAt.push(text);
  }

  /**
   * Moves the label a line or two if another is in its way. Returns where it went, if anywhere.
   * @param {string} text
   * @param {string} colour
   * @param {Point} middle
   */
  write(text, colour, {x, y}) {
    if (this.written.length === MOST_LABELS) return undefined;
    const {context} = this;
    const width = context.measureText(text).width + 2 * LABEL_PADDING;
    const left = Math.round(clamp(x - width / 2, 0, this.width - width));
    const isFree = (/** @type {number} */ at) => this.taken.every((box) =>
      box.top >= at + LABEL_HEIGHT || at >= box.top + box.height ||
      box.left >= left + width || left >= box.left + box.width);
    const top = [0, -1, 2].map((lines) => Math.round(
      clamp(y + (lines - 0.5) * (LABEL_HEIGHT + 1), 0, this.height - LABEL_HEIGHT))).find(isFree);
    if (top === undefined) return undefined;
    context.fillStyle = colourOf('page');
    context.fillRect(left, top, width, LABEL_HEIGHT);
    context.fillStyle = colourOf(colour);
    context.fillText(text, left + LABEL_PADDING, top + LABEL_HEIGHT / 2 + 0.5);
    this.written.push(text);
    this.keepClear({left, top, width, height: LABEL_HEIGHT});
    return {x: left + width / 2, y: top + LABEL_HEIGHT / 2};
  }

  /** Says in words what the labels show. */
  describe() {
    const inView = this.written.filter((text) => !this.pointedAt.includes(text));
    return Object.entries({'In view': inView, 'Out of view': this.pointedAt})
      .filter(([, texts]) => texts.length > 0)
      .map(([where, texts]) => ` ${where}: ${texts.join('; ')}.`).join('');
  }
}

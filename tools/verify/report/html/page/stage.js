// This draws the level, with each trace's path and ghost.
/* global element, colourOf, sizedContext, seriesOf */
/* exported Stage */
'use strict';

const TILE_SIZE = 8;
const MARKER_SIZE = 10;  // on screen, for a body of no known size
const CLOSE_ZOOM = 4;
const NO_PLACE = /(^|_)(speed|spd|vel|velocity|acc|accel|dir|delta|offset|scale|size|input)$/;

/**
 * Maps each tile number in framelock_core.h to a colour and an SVG path.
 * @type {Map<number, [string, string]>}
 */
const TILES = new Map([
  [1, ['solid', 'M0 0h8v8H0z']],
  [2, ['one-way', 'M0 0h8v2H0z']],
  [4, ['bad', 'M0 8L4 0L8 8z']],
  [8, ['good', 'M0 0h8v8H0z']],
  [16, ['pen', 'M0 0h8v8H0z']],
  [32, ['one-way', 'M1 0h1v8H1zM6 0h1v8H6zM2 1h4v1H2zM2 5h4v1H2z']],
  [64, ['one-way', 'M0 3h8v2H5v3H3V5H0z']],
  [128, ['solid', 'M0 8L8 0V8z']],
  [129, ['solid', 'M0 0L8 8H0z']],
  [130, ['solid', 'M0 8L8 4V8z']],
  [131, ['solid', 'M0 4L8 0V8H0z']],
  [132, ['solid', 'M0 0L8 4V8H0z']],
  [133, ['solid', 'M0 4L8 8H0z']],
]);

/**
 * @typedef {{x: Float64Array, y: Float64Array, isDead: Uint8Array}} Route
 * @typedef {{left: number, top: number, width: number, height: number}} Bounds
 * @typedef {Bounds & {zoom: number}} View
 */

/**
 * @param {Track} track
 * @returns {Route}
 */
function routeOf(track) {
  const [x, y, status] = ['x', 'y', 'status'].map((name) => seriesOf(track, name));
  const isDead = new Uint8Array(x.numbers.length)
    .map((_, index) => Number(/^dead$/i.test(status.text(index) || '')));
  return {x: x.numbers, y: y.numbers, isDead};
}

/**
 * Returns the other things that have a position, such as `enemy1_x` and `enemy1_y`.
 * @param {Track} track
 */
function thingsIn(track) {
  return [...track.keys()].filter((key) => key.endsWith('_x')).map((key) => key.slice(0, -2))
    .filter((name) => track.has(`${name}_y`) && !NO_PLACE.test(name));
}

/**
 * A trace that has ended stays at its last place.
 * @param {Route} route
 * @param {number} index
 */
function placeAt(route, index) {
  const held = Math.min(index, route.x.length - 1);
  return {x: route.x[held], y: route.y[held], isDead: route.isDead[held]};
}

/**
 * Returns the bounds of every path with a margin, or undefined if no position is known.
 * @param {Route[]} routes
 * @param {boolean} isInPixels
 * @returns {Bounds | undefined}
 */
function boundsOf(routes, isInPixels) {
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const route of routes) {
    route.x.forEach((x, i) => {
      if (!Number.isFinite(x + route.y[i])) return;
      [left, right] = [Math.min(left, x), Math.max(right, x)];
      [top, bottom] = [Math.min(top, route.y[i]), Math.max(bottom, route.y[i])];
    });
  }
  if (left > right) return undefined;
  const [width, height] = [right - left, bottom - top];
  const room = isInPixels ? 4 * TILE_SIZE : Math.max(width, height) / 8 || TILE_SIZE;
  return {left: left - room, top: top - room, width: width + 2 * room, height: height + 2 * room};
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Level} level
 * @param {View} view
 */
function drawTiles(context, level, view) {
  const shapes = new Map([...TILES].map(([tile, [, outline]]) => [tile, new Path2D(outline)]));
  // One path for each colour leaves no seam between tiles.
  const paths = new Map([...TILES.values()].map(([colour]) => [colour, new Path2D()]));
  const lastRow = Math.min(level.height - 1, (view.top + view.height) / TILE_SIZE);
  const firstColumn = Math.max(0, Math.floor(view.left / TILE_SIZE));
  const lastColumn = Math.min(level.width - 1, (view.left + view.width) / TILE_SIZE);
  for (let row = Math.max(0, Math.floor(view.top / TILE_SIZE)); row <= lastRow; ++row) {
    for (let column = firstColumn; column <= lastColumn; ++column) {
      const tile = level.tiles[row * level.width + column];
      const [colour] = TILES.get(tile) || [''];
      const [path, shape] = [paths.get(colour), shapes.get(tile)];
      if (path && shape) path.addPath(shape, {e: column * TILE_SIZE, f: row * TILE_SIZE});
    }
  }
  paths.forEach((path, colour) => {
    context.fillStyle = colourOf(colour);
    context.fill(path);
  });
}

// Both are in the order of Prop::Kind.
const [PRIZE, MARKER] = [0, 1];
const PROP_COLOURS = ['diverges', 'good', 'bad', 'one-way'];

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Prop[]} props
 * @param {Track} track
 * @param {number} index
 */
function drawProps(context, props, track, index) {
  const held = Math.min(index, seriesOf(track, 'x').numbers.length - 1);
  const valueOf = (/** @type {string} */ name) => seriesOf(track, name).numbers[held] || 0;
  const colours = PROP_COLOURS.map((name) => colourOf(name));
  for (const [kind, left, top, width, height, x, y, fate, bit] of props) {
    if (valueOf(fate) >>> bit & 1 || seriesOf(track, fate).text(held) === 'dead') continue;
    const [across, down] = [left + valueOf(x), top + valueOf(y)];
    context.fillStyle = colours[kind];
    context.beginPath();
    if (kind === PRIZE) context.arc(across + width / 2, down + height / 2, 2.5, 0, 2 * Math.PI);
    else if (kind === MARKER) context.rect(across + width / 2 - 1, down, 2, height);
    else context.rect(across, down, width, height);
    context.fill();
  }
}

/**
 * Draws lines at round values of x and y, for a game with no level.
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 */
function drawGrid(context, {left, top, width, height, zoom}) {
  const least = 70 / zoom;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) || 10);
  const ticks = (/** @type {number} */ from, /** @type {number} */ length) => Array.from(
    {length: Math.ceil(length / step)}, (_, i) => (Math.ceil(from / step) + i) * step);
  const label = (/** @type {number} */ value) => Number(value.toPrecision(10));
  context.strokeStyle = colourOf('line');
  context.fillStyle = colourOf('quiet');
  for (const x of ticks(left, width)) {
    context.strokeRect(Math.round((x - left) * zoom) + 0.5, 0, 0, height * zoom);
    // Part of a number would be another number.
    if ((left + width - x) * zoom < context.measureText(`x ${label(x)}`).width + 4) continue;
    context.fillText(`x ${label(x)}`, (x - left) * zoom + 4, height * zoom - 8);
  }
  for (const y of ticks(top, height).filter((at) => at < top + height - 24 / zoom)) {
    context.strokeRect(0, Math.round((y - top) * zoom) + 0.5, width * zoom, 0);
    context.fillText(`y ${label(y)}`, 4, (y - top) * zoom + 9);
  }
}

/**
 * Draws the path of the feet, with gaps where they cannot be read or a dead player starts again.
 * @param {CanvasRenderingContext2D} context
 * @param {Route} route
 * @param {number} end
 */
function strokePath(context, {x, y, isDead}, end) {
  // A step too short to see is left out, which keeps a long replay quick to play.
  const shortest = context.lineWidth / 2;
  const count = Math.min(end, x.length);
  context.beginPath();
  for (let i = 0, drawn = 0; i < count; ++i) {
    const isBroken = i === 0 || isDead[i - 1] || Number.isNaN(x[i - 1] + y[i - 1]);
    const step = Math.abs(x[i] - x[drawn]) + Math.abs(y[i] - y[drawn]);
    if (isBroken) context.moveTo(x[i], y[i]);
    else if (step >= shortest || i === count - 1) context.lineTo(x[i], y[i]);
    else continue;
    drawn = i;
  }
  context.stroke();
}

/**
 * Draws the whole route, including the frames yet to come.
 * @param {CanvasRenderingContext2D} context
 * @param {Route} route
 */
function strokeFaintly(context, route) {
  context.globalAlpha = 0.5;
  strokePath(context, route, Infinity);
  context.globalAlpha = 1;
}

class Stage {
  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.canvas = element('stage', HTMLCanvasElement);
    this.golden = scene.golden.map(routeOf);
    this.now = scene.now.map(routeOf);
    this.isInPixels = Boolean(scene.level) || scene.recording.bodyWidth > 0;
    this.bounds = boundsOf([...this.golden, ...this.now], this.isInPixels);
  }

  /** Returns the zoom at which every path is in view. */
  fit() {
    if (!this.bounds) return 1;
    const {clientWidth, clientHeight} = this.canvas;
    return Math.min(clientWidth / this.bounds.width, clientHeight / this.bounds.height);
  }

  /** Returns whether that zoom is too far away to make out a jump. */
  isFar() {
    return this.isInPixels && this.fit() < 0.7;
  }

  /**
   * @param {Bounds} bounds
   * @param {{x: number, y: number} | undefined} followed
   * @returns {View}
   */
  frame(bounds, followed) {
    const isClose = followed && Number.isFinite(followed.x + followed.y);
    const zoom = this.isInPixels ?
      (isClose ? Math.min(CLOSE_ZOOM, this.canvas.clientHeight / 90) : Math.min(this.fit(), 3)) :
      this.fit() * (isClose ? CLOSE_ZOOM : 1);
    const {x, y} = isClose ? followed :
      {x: bounds.left + bounds.width / 2, y: bounds.top + bounds.height / 2};
    const [width, height] = [this.canvas.clientWidth / zoom, this.canvas.clientHeight / zoom];
    const view = {zoom, width, height, left: x - width / 2, top: y - height / 2};
    const {level} = this.scene;
    if (!level || x < 0 || x > level.width * TILE_SIZE) return view;
    const spare = level.width * TILE_SIZE - width;
    return {...view, left: spare < 0 ? spare / 2 : Math.max(0, Math.min(view.left, spare))};
  }

  /**
   * @param {Cursor} cursor
   * @param {boolean} follows
   */
  draw({index, seat}, follows) {
    if (!this.bounds) return;
    const context = sizedContext(this.canvas);
    const view = this.frame(this.bounds, follows ? placeAt(this.now[seat], index) : undefined);
    if (!this.scene.level) drawGrid(context, view);
    context.scale(view.zoom, view.zoom);
    context.translate(-view.left, -view.top);
    if (this.scene.level) drawTiles(context, this.scene.level, view);
    if (this.scene.level) drawProps(context, this.scene.level.props, this.scene.now[0], index);

    this.drawThings(context, this.scene.now[seat], index, view.zoom);

    context.lineJoin = 'round';
    // The golden is wider, so that it still shows where the two agree.
    context.lineWidth = 5 / view.zoom;
    context.strokeStyle = context.fillStyle = colourOf('golden');
    if (this.golden[seat]) {
      strokeFaintly(context, this.golden[seat]);
      this.drawGhost(context, this.golden[seat], index, view.zoom);
    }

    context.lineWidth = 2 / view.zoom;
    const others = [...this.now.keys()].filter((other) => other !== seat);
    for (const each of [...others, seat]) {
      context.strokeStyle = context.fillStyle = colourOf(`player-${each + 1}`);
      if (each === seat) strokeFaintly(context, this.now[each]);
      this.drawGhost(context, this.now[each], index, view.zoom, others.length > 0 ? each + 1 : 0);
    }
    this.ringDivergence(context, view.zoom);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Track} track
   * @param {number} index
   * @param {number} zoom
   */
  drawThings(context, track, index, zoom) {
    for (const name of thingsIn(track)) {
      const [x, y] = ['x', 'y'].map((axis) => seriesOf(track, `${name}_${axis}`).numbers[index]);
      if (!Number.isFinite(x + y)) continue;
      context.save();
      context.translate(x, y);
      context.scale(1 / zoom, 1 / zoom);
      context.fillStyle = colourOf('text');
      context.fill(new Path2D('M0 0L-6 -9H6z'));
      context.fillStyle = colourOf('quiet');
      context.textAlign = 'center';
      context.fillText(name, 0, -17);
      context.restore();
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Route} route
   * @param {number} index
   * @param {number} zoom
   * @param {number} number It is written above the ghost, unless it is 0.
   */
  drawGhost(context, route, index, zoom, number = 0) {
    strokePath(context, route, index + 1);

    const width = this.scene.recording.bodyWidth || MARKER_SIZE / zoom;
    const height = this.scene.recording.bodyHeight || MARKER_SIZE / zoom;
    const {x, y, isDead} = placeAt(route, index);
    if (!Number.isFinite(x + y)) return;
    const [left, top] = [x - width / 2, y - height];
    context.beginPath();
    context.rect(left, top, width, height);
    if (isDead) {
      context.lineTo(left + width, y);
      context.moveTo(left, y);
      context.lineTo(left + width, top);
    } else {
      context.globalAlpha = 0.45;
      context.fill();
      context.globalAlpha = 1;
    }
    context.stroke();
    if (number === 0) return;
    context.save();
    context.translate(x, top);
    context.scale(1 / zoom, 1 / zoom);
    context.font = 'bold 13px system-ui, sans-serif';
    context.textAlign = 'center';
    context.fillText(String(number), 0, -9);
    context.restore();
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} zoom
   */
  ringDivergence(context, zoom) {
    const {divergence, firstFrame} = this.scene.recording;
    if (!divergence || divergence.frame - firstFrame >= this.scene.length) return;
    const route = this.now[divergence.player - 1] || this.now[0];
    const {x, y} = placeAt(route, divergence.frame - firstFrame);
    context.strokeStyle = colourOf('diverges');
    context.beginPath();
    context.arc(x, y, 7 / zoom, 0, 2 * Math.PI);
    context.stroke();
  }
}

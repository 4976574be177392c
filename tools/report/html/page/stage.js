// The level, with each trace's path and ghost.
/* global colourOf, seriesOf */
/* exported drawStage, sizedContext */
'use strict';

const TILE_SIZE = 8;
const TILES = {solid: 1, oneWay: 2, hazard: 4, goal: 8, pen: 16};
const MARKER_SIZE = 4;  // for a body of no known size
const CLOSE_ZOOM = 4;

/**
 * Cleared, and in CSS pixels on any display.
 * @param {HTMLCanvasElement} canvas
 */
function sizedContext(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

/**
 * @typedef {{x: Float64Array, y: Float64Array, isDead: (index: number) => boolean}} Route
 * @param {Track} track
 * @returns {Route}
 */
function routeOf(track) {
  const status = seriesOf(track, 'status');
  return {
    x: seriesOf(track, 'x').numbers,
    y: seriesOf(track, 'y').numbers,
    isDead: (index) => /^dead$/i.test(status.text(index) || ''),
  };
}

/**
 * A trace that has ended stays at its last place.
 * @param {Route} track
 * @param {number} index
 */
function placeAt(track, index) {
  const held = Math.min(index, track.x.length - 1);
  return {x: track.x[held], y: track.y[held]};
}

/** @param {Track[]} tracks */
function withPositions(tracks) {
  return tracks.map(routeOf).filter(({x, y}) => x.length > 0 && y.length > 0);
}

/**
 * What part of the level shows: every path with some room around it, or a close look at one player.
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 * @param {{x: number, y: number} | undefined} followed
 */
function frameView(canvas, scene, followed) {
  const room = 4 * TILE_SIZE;
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const track of withPositions([...scene.golden, ...scene.now])) {
    track.x.forEach((x, i) => {
      if (!Number.isFinite(x + track.y[i])) return;
      left = Math.min(left, x - room);
      right = Math.max(right, x + room);
      top = Math.min(top, track.y[i] - room);
      bottom = Math.max(bottom, track.y[i] + room);
    });
  }
  const fit = Math.min(canvas.clientWidth / (right - left), canvas.clientHeight / (bottom - top));
  const zoom = followed ? CLOSE_ZOOM : Math.min(fit, CLOSE_ZOOM - 1);
  const centre = followed || {x: (left + right) / 2, y: (top + bottom) / 2};
  const [width, height] = [canvas.clientWidth / zoom, canvas.clientHeight / zoom];
  const spare = scene.level.width * TILE_SIZE - width;
  return {
    zoom,
    width,
    height,
    left: scene.level.width === 0 ? centre.x - width / 2 :
      spare < 0 ? spare / 2 : Math.max(0, Math.min(centre.x - width / 2, spare)),
    top: centre.y - height / 2,
  };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Scene['level']} level
 * @param {ReturnType<typeof frameView>} view
 */
function drawTiles(context, level, view) {
  const shapes = new Map(Object.values(TILES).map((tile) => [tile, new Path2D()]));
  const lastRow = Math.min(level.height - 1, (view.top + view.height) / TILE_SIZE);
  const firstColumn = Math.max(0, Math.floor(view.left / TILE_SIZE));
  const lastColumn = Math.min(level.width - 1, (view.left + view.width) / TILE_SIZE);
  for (let row = Math.max(0, Math.floor(view.top / TILE_SIZE)); row <= lastRow; ++row) {
    for (let column = firstColumn; column <= lastColumn; ++column) {
      const tile = level.tiles[row * level.width + column];
      const shape = shapes.get(tile);
      const [x, y] = [column * TILE_SIZE, row * TILE_SIZE];
      if (shape && tile === TILES.hazard) {
        shape.moveTo(x, y + TILE_SIZE);
        shape.lineTo(x + TILE_SIZE / 2, y);
        shape.lineTo(x + TILE_SIZE, y + TILE_SIZE);
      } else if (shape) {
        shape.rect(x, y, TILE_SIZE, tile === TILES.oneWay ? 2 : TILE_SIZE);
      }
    }
  }
  const colours = ['solid', 'one-way', 'bad', 'good', 'pen'];
  [...shapes.values()].forEach((shape, i) => {
    context.fillStyle = colourOf(colours[i]);
    context.fill(shape);
  });
}

/**
 * The path of the feet. It breaks where a dead player goes back to the start.
 * @param {CanvasRenderingContext2D} context
 * @param {Route} track
 * @param {number} end
 */
function strokePath(context, track, end) {
  context.beginPath();
  track.x.subarray(0, end).forEach((x, i) => {
    if (track.isDead(i - 1)) context.moveTo(x, track.y[i]);
    context.lineTo(x, track.y[i]);
  });
  context.stroke();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Recording} recording
 * @param {Route} track
 * @param {number} index
 */
function drawGhost(context, recording, track, index) {
  const bodyWidth = recording.bodyWidth || MARKER_SIZE;
  const bodyHeight = recording.bodyHeight || MARKER_SIZE;
  context.globalAlpha = 0.5;
  strokePath(context, track, track.x.length);
  context.globalAlpha = 1;
  strokePath(context, track, index + 1);

  const {x, y} = placeAt(track, index);
  const [left, top] = [x - bodyWidth / 2, y - bodyHeight];
  context.beginPath();
  context.rect(left, top, bodyWidth, bodyHeight);
  if (track.isDead(index)) {
    context.lineTo(left + bodyWidth, y);
    context.moveTo(left, y);
    context.lineTo(left + bodyWidth, top);
  } else {
    context.globalAlpha = 0.45;
    context.fill();
    context.globalAlpha = 1;
  }
  context.stroke();
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 * @param {{index: number, seat: number, follows: boolean}} cursor
 */
function drawStage(canvas, scene, {index, seat, follows}) {
  const {recording} = scene;
  const context = sizedContext(canvas);
  const followed = follows ? placeAt(routeOf(scene.now[seat]), index) : undefined;
  const view = frameView(canvas, scene, followed);
  context.scale(view.zoom, view.zoom);
  context.translate(-view.left, -view.top);
  drawTiles(context, scene.level, view);

  context.lineJoin = 'round';
  for (const side of /** @type {const} */ (['golden', 'now'])) {
    // The golden is wider, so that it still shows where the two agree.
    context.lineWidth = (side === 'golden' ? 4 : 2) / view.zoom;
    context.strokeStyle = context.fillStyle = colourOf(side);
    withPositions(scene[side]).forEach((track) => drawGhost(context, recording, track, index));
  }

  const {divergence, firstFrame} = recording;
  if (!divergence) return;
  const diverging = scene.now[divergence.player - 1] || scene.now[0];
  const {x, y} = placeAt(routeOf(diverging), Math.max(0, divergence.frame - firstFrame));
  context.strokeStyle = colourOf('diverges');
  context.beginPath();
  context.arc(x, y, 7 / view.zoom, 0, 2 * Math.PI);
  context.stroke();
}

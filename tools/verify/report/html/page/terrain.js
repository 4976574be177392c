// This draws what stands still: a level's tiles, or a grid for a game with no level.
/* global colourOf */
/* exported TILE_SIZE, drawTiles, drawGrid */
'use strict';

const TILE_SIZE = 8;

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

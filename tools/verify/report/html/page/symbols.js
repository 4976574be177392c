// The stage, the plots and the legend share these symbols. Each is drawn round a point, in pixels.
/* global colourOf */
/* exported drawSymbol */
'use strict';

/** @type {Record<string, {outline: string, isFilled?: boolean, width?: number}>} */
const SYMBOLS = {
  line: {outline: 'M-6 0H6', width: 3},
  dashes: {outline: 'M-7 0h3M-1.5 0h3M4 0h3'},
  block: {outline: 'M-4 -4h8v8h-8z', isFilled: true},
  frame: {outline: 'M-4 -4h8v8h-8z'},
  plank: {outline: 'M-6 -2h12v4h-12z', isFilled: true},
  post: {outline: 'M-1 -6h2v12h-2z', isFilled: true},
  dot: {outline: 'M-3 0a3 3 0 1 0 6 0a3 3 0 1 0 -6 0', isFilled: true},
  ring: {outline: 'M-7 0a7 7 0 1 0 14 0a7 7 0 1 0 -14 0'},
  death: {outline: 'M-4 -4L4 4M-4 4L4 -4', width: 2.5},
  spawn: {outline: 'M0 -5L5 0L0 5L-5 0z'},
  failure: {outline: 'M0 -7L7 6H-7zM0 -2V2'},
  thing: {outline: 'M0 5L-6 -4H6z', isFilled: true},
  hollowThing: {outline: 'M0 5L-6 -4H6z'},
  arrow: {outline: 'M6 0L-5 -6L-2 0L-5 6z', isFilled: true},
};

const symbolPaths = new Map(
  Object.entries(SYMBOLS).map(([name, {outline}]) => [name, new Path2D(outline)]));

/**
 * A dark edge keeps the symbol clear of whatever is under it.
 * @param {CanvasRenderingContext2D} context
 * @param {string} name
 * @param {string} colour
 * @param {Point} point
 */
function drawSymbol(context, name, colour, {x, y}, angle = 0) {
  const {isFilled, width = 2} = SYMBOLS[name];
  const path = /** @type {Path2D} */ (symbolPaths.get(name));
  context.save();
  context.translate(x, y);
  context.rotate(angle);
  context.lineJoin = 'round';
  context.strokeStyle = colourOf('page');
  context.lineWidth = isFilled ? 2 : width + 2;
  context.stroke(path);
  context.strokeStyle = context.fillStyle = colourOf(colour);
  context.lineWidth = width;
  if (isFilled) context.fill(path);
  else context.stroke(path);
  context.restore();
}

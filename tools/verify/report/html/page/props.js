// This draws the built-in physics' coins, checkpoints, walkers and platforms.
/* global colourOf, seriesOf, locateOnBothSides */
/* exported PROP_KINDS, drawProps */
'use strict';

// These are in the order of Prop::Kind.
const PROP_KINDS = [
  {name: 'coin', symbol: 'dot', colour: 'diverges'},
  {name: 'checkpoint', symbol: 'post', colour: 'good'},
  {name: 'enemy', symbol: 'block', colour: 'bad'},
  {name: 'platform', symbol: 'plank', colour: 'one-way'},
];

const COIN_RADIUS = 2.5;

/**
 * Returns its top left corner, or undefined if it is gone.
 * @param {Prop} prop
 * @param {Track} track
 * @param {number} index
 * @returns {Point | undefined}
 */
function placeOfProp([, left, top, , , x, y, fate, bit], track, index) {
  const valueOf = (/** @type {string} */ name) => seriesOf(track, name).number(index) || 0;
  if (valueOf(fate) >>> bit & 1 || seriesOf(track, fate).text(index) === 'dead') return undefined;
  return {x: left + valueOf(x), y: top + valueOf(y)};
}

/**
 * @param {Prop} prop
 * @param {Point} corner
 */
function shapeOfProp([kind, , , width, height], {x, y}) {
  const shape = new Path2D();
  const {symbol} = PROP_KINDS[kind];
  if (symbol === 'dot') shape.arc(x + width / 2, y + height / 2, COIN_RADIUS, 0, 2 * Math.PI);
  else if (symbol === 'post') shape.rect(x + width / 2 - 1, y, 2, height);
  else shape.rect(x, y, width, height);
  return shape;
}

/**
 * Where the two sides differ, each has an outline in its own colour, and only today's is filled.
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 * @param {number} index
 * @param {number} zoom
 */
function drawProps(context, scene, index, zoom) {
  context.lineWidth = 2 / zoom;
  for (const prop of scene.level ? scene.level.props : []) {
    const [kind, , , , , x, y, fate] = prop;
    const {golden: was, now: is, differs} = locateOnBothSides(scene, {index, seat: 0},
      [x, y, fate].filter(Boolean), (track) => placeOfProp(prop, track, index));
    context.strokeStyle = colourOf('golden');
    if (was && differs) context.stroke(shapeOfProp(prop, was));
    if (!is) continue;
    context.fillStyle = colourOf(PROP_KINDS[kind].colour);
    context.fill(shapeOfProp(prop, is));
    context.strokeStyle = colourOf('now');
    if (differs) context.stroke(shapeOfProp(prop, is));
  }
}

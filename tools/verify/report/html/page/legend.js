// This says what each colour and symbol of a scene means.
/* global element, make, sizedContext, drawSymbol, PROP_KINDS, limitsOf */
/* exported showLegend */
'use strict';

/**
 * Lists a symbol, a colour and a meaning for each mark that the scene can have.
 * @param {Scene} scene
 * @param {Stage} stage
 */
function inksOf(scene, {routes, markers: {things, propColumns}}) {
  const {recording: {divergence, failures, pictureChanges}, level, golden, now} = scene;
  const hasGolden = golden.length > 0;
  const events = [...routes.golden, ...routes.now].flatMap((route) => route.events);
  const hasThings = things.flat().some(({x}) => !propColumns.has(x));
  const props = PROP_KINDS.filter((_, kind) => level && level.props.some(([its]) => its === kind));
  /** @type {[unknown, string, string, string][]} */
  const inks = [
    [hasGolden, 'line', 'golden', now.length > 1 ? 'golden, of the chosen player' : 'golden'],
    [hasGolden && now.length === 1, 'line', 'now', 'now'],
    [divergence, 'ring', 'diverges', 'first divergence'],
    [pictureChanges.length > 0, 'post', 'pixels', 'changed picture'],
    [failures.length > 0, 'failure', 'bad', 'failure'],
    [failures.some((each) => limitsOf(each, scene).length > 0), 'dashes', 'bad', 'its limit'],
    [events.some(({kind}) => kind === 'death'), 'death', 'quiet', 'death'],
    [events.some(({kind}) => kind === 'spawn'), 'spawn', 'quiet', 'spawn'],
    [hasThings, 'thing', 'text', 'named thing'],
    [hasThings && hasGolden, 'hollowThing', 'golden', 'as it was'],
    [hasThings && hasGolden, 'thing', 'now', 'as it is now'],
  ];
  for (const {symbol, colour, name} of props) inks.push([true, symbol, colour, name]);
  inks.push([hasGolden && props.length > 0, 'frame', 'golden', 'as it was'],
    [hasGolden && props.length > 0, 'frame', 'now', 'as it is now']);
  return inks.filter(([isUsed]) => isUsed);
}

/**
 * @param {Scene} scene
 * @param {Stage} stage
 */
function showLegend(scene, stage) {
  const inks = inksOf(scene, stage).map(([, symbol, colour, meaning]) =>
    ({symbol, colour, meaning, canvas: document.createElement('canvas')}));
  element('inks', HTMLElement).replaceChildren(
    ...inks.map(({canvas, meaning}) => make('span', '', canvas, meaning)));
  for (const {canvas, symbol, colour} of inks) {
    const middle = {x: canvas.clientWidth / 2, y: canvas.clientHeight / 2};
    drawSymbol(sizedContext(canvas), symbol, colour, middle);
  }
}

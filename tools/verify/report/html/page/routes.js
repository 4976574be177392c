// This finds where a player goes, and where they die or spawn.
/* global seriesOf */
/* exported routeOf, placeAt, subjectOf */
'use strict';

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{kind: 'death' | 'spawn', index: number}} RouteEvent
 *
 * @typedef {object} Route
 * @property {Float64Array} x
 * @property {Float64Array} y
 * @property {Uint8Array} isDead
 * @property {Set<number>} breaks The rows that no line joins to the row before.
 * @property {RouteEvent[]} events
 */

// A leap is so many times as long as the usual step, and as the steps round it.
const LEAP_OVER_USUAL = 8;
const LEAP_OVER_NEARBY = 4;
const NEARBY_FRAMES = 4;

/**
 * Returns the rows on which the player is put somewhere else, and did not move there. A game need
 * not say so, and its unit is unknown, so each step is measured against the others.
 * @param {Float64Array} x
 * @param {Float64Array} y
 */
function findLeaps(x, y) {
  const steps = x.map((_, i) => Math.hypot(x[i] - x[i - 1], y[i] - y[i - 1]) || 0);
  const moves = steps.filter((step) => step > 0).sort();
  const usual = moves.length > 1 ? moves[(moves.length - 1) >> 1] : 0;
  return [...steps.keys()].filter((i) => {
    if (steps[i] <= LEAP_OVER_USUAL * usual) return false;
    const nearby = steps.subarray(Math.max(0, i - NEARBY_FRAMES), i + NEARBY_FRAMES + 1);
    // One other step may be as long, as a game may hide the player before it puts them back.
    return nearby.filter((step) => step * LEAP_OVER_NEARBY > steps[i]).length <= 2;
  });
}

/**
 * @param {Track} track
 * @returns {Route}
 */
function routeOf(track) {
  const [x, y, deaths] = ['x', 'y', 'deaths'].map((name) => seriesOf(track, name).numbers());
  const {rows, cells} = seriesOf(track, 'status').changes;
  const isDead = new Uint8Array(x.length);
  rows.forEach((row, i) => isDead.fill(Number(/^dead$/i.test(`${cells[i]}`)), row, rows[i + 1]));

  const leaps = new Set(findLeaps(x, y));
  /** @type {Route} */
  const route = {x, y, isDead, breaks: new Set(), events: []};
  for (let index = 1; index < x.length; ++index) {
    const isLeap = leaps.has(index);
    const isCounted = deaths[index] > deaths[index - 1];
    // A death that moves the player at once took place on the row before.
    if (!isDead[index - 1] && (isDead[index] || isCounted)) {
      route.events.push({kind: 'death', index: isLeap ? index - 1 : index});
    }
    if (!isDead[index] && (isLeap || isDead[index - 1])) route.events.push({kind: 'spawn', index});
    if (isLeap || isDead[index - 1]) route.breaks.add(index);
  }
  return route;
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
 * Splits a subject such as `p2.x` into its seat and its column.
 * @param {Failure} failure
 * @param {Track[]} tracks
 */
function subjectOf({subject}, tracks) {
  const [, player, column] = /^p([1-4])\.(.+)/i.exec(subject) || [];
  const seat = Number(player) - 1;
  return tracks[seat] && seriesOf(tracks[seat], subject).length === 0 ?
    {seat, column} : {seat: 0, column: subject};
}

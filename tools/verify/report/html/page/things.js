// This finds the things besides the player that have a place, such as `enemy[0].x` and its `.y`.
/* global keyOf, seriesOf */
/* exported findThings, locateOnBothSides, locateThings */
'use strict';

/**
 * @typedef {object} Thing
 * @property {string} name
 * @property {string} x This and `y` are the keys of its columns.
 * @property {string} y
 * @property {number} unit So much of them is 1 of the player's x and y.
 * @property {Fate | undefined} fate
 *
 * @typedef {{column: string, isGone: (text: string) => boolean}} Fate
 *
 * @typedef {object} Sighting Where a thing is on one frame. A side has no place for it once it is
 *   gone.
 * @property {Thing} thing
 * @property {Point | undefined} now
 * @property {Point | undefined} golden
 * @property {Point} place Today's, or else the golden's.
 * @property {boolean} differs
 */

const X_COLUMN = /^(.+?)(\._|[._])x((?:\[\d+\])*)$/i;
const POSITION_MEMBER = /(\._|[._])(pos|position|loc|location)$/i;
const LARGEST_OFFSET = 16;  // pixels

const NO_PLACE = new Set(['acc', 'accel', 'acceleration', 'aim', 'delta', 'dim', 'dims', 'dir',
  'direction', 'extent', 'extents', 'facing', 'force', 'frac', 'friction', 'gravity', 'half',
  'impulse', 'input', 'knockback', 'momentum', 'normal', 'offset', 'rem', 'remainder', 'scale',
  'shake', 'size', 'spd', 'speed', 'sub', 'subpixel', 'v', 'vel', 'velocity']);

/** @type {[string[], (text: string) => boolean][]} */
const FATES = [
  [['alive', 'is_alive', 'isalive', 'active', 'is_active', 'isactive', 'exists', 'used', 'in_use'],
    (text) => /^(0|false)$/i.test(text)],
  [['dead', 'is_dead', 'isdead', 'taken', 'collected'], (text) => !/^(0|false|-)$/i.test(text)],
  [['state', 'status'], (text) => /(^|_)(dead|gone|inactive)$/i.test(text)],
];

/**
 * Returns whether any member along the name ends in a word such as `speed` or `size`.
 * @param {string} name
 */
function isNoPlace(name) {
  return name.replace(/\[\d+\]/g, '').split('.').some((member) =>
    NO_PLACE.has((member.split(/_|(?<=[a-z])(?=[A-Z])/).pop() || '').toLowerCase()));
}

/**
 * Returns whether the pair is a player's own x and y, perhaps in another unit.
 * @param {Series[]} pair
 * @param {Track} player
 */
function isCopyOf(pair, player) {
  const own = [seriesOf(player, 'x'), seriesOf(player, 'y')];
  const axis = own.findIndex((series) => series.number(series.length - 1));
  if (axis < 0) return false;
  const last = own[axis].length - 1;
  const scale = pair[axis].number(last) / own[axis].number(last);
  // A trace rounds to four decimals, and the error grows with the distance.
  const agrees = (/** @type {number} */ a, /** @type {number} */ b) =>
    Number.isNaN(a + b) || Math.abs(a / scale - b) <= 1e-3 * (1 + Math.abs(b));
  return scale > 0 && pair.every((series, i) => [series, own[i]].every(({changes: {rows}}) =>
    rows.every((row) => agrees(series.number(row), own[i].number(row)))));
}

/** @param {Series[]} pair */
function reachOf(pair) {
  const ends = pair.flatMap((series) => series.range()).filter(Number.isFinite);
  return Math.max(0, ...ends.map(Math.abs));
}

/**
 * A watch of a struct gives raw fixed-point numbers, while x and y usually have a scale. Whole
 * numbers that are far beyond the player's are taken to have that scale.
 * @param {Series[]} pair
 * @param {number} scale That of the player's x.
 * @param {number} playerReach
 */
function unitOf(pair, scale, playerReach) {
  const isWhole = pair.every(({steps}) => steps === 1);
  return isWhole && reachOf(pair) > Math.sqrt(scale) * Math.max(playerReach, 1) ? scale : 1;
}

/**
 * @param {Track} track
 * @param {(member: string) => string} columnOf
 * @returns {Fate | undefined}
 */
function fateOf(track, columnOf) {
  for (const [members, isGone] of FATES) {
    const column = members.map(columnOf).find((name) => seriesOf(track, name).length > 0);
    if (column) return {column, isGone};
  }
  return undefined;
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @returns {Thing[]}
 */
function findThings({golden, now}, seat) {
  const own = [seriesOf(now[seat], 'x'), seriesOf(now[seat], 'y')];
  const playerReach = reachOf(own);
  const structOf = (/** @type {string} */ name) => name.slice(0, name.indexOf('.') + 1);
  const playerStructs = new Set();
  const things = [...now[seat].values()].flatMap(({name: x}) => {
    const [, stem, joint, indices] = X_COLUMN.exec(x) || [];
    if (!stem || isNoPlace(stem)) return [];
    const y = `${stem}${joint}y${indices}`;
    const [before, pair] =
      [golden[seat], now[seat]].map((track) => [seriesOf(track, x), seriesOf(track, y)]);
    // An array's unused elements stay at 0, 0.
    const isUnused = [...before, ...pair].every((each) => !each.varies && !each.number(0));
    if (pair[1].length === 0 || isUnused) return [];
    if (now.some((track) => isCopyOf(pair, track))) {
      playerStructs.add(structOf(x) || x);
      return [];
    }
    const owner = stem.replace(POSITION_MEMBER, '');
    const memberJoint = (POSITION_MEMBER.exec(stem) || [])[1] || joint;
    const fate = fateOf(now[seat], (member) => `${owner}${memberJoint}${member}${indices}`);
    const unit = unitOf(pair, own[0].scale, playerReach);
    const thing = {name: owner + indices, x: keyOf(x), y: keyOf(y), unit, fate};
    return [{thing, struct: structOf(x), isSmall: reachOf(pair) / unit <= LARGEST_OFFSET}];
  });
  // A small pair within the player, such as a hitbox, is an offset from the player.
  return things.filter(({struct, isSmall}) => !isSmall || !playerStructs.has(struct))
    .map(({thing}) => thing);
}

/**
 * @param {Thing} thing
 * @param {Track} track
 * @param {number} index
 * @returns {Point | undefined}
 */
function placeOfThing({x, y, unit, fate}, track, index) {
  if (fate && fate.isGone(seriesOf(track, fate.column).text(index) || '-')) return undefined;
  const [across, down] = [x, y].map((key) => seriesOf(track, key).number(index) / unit);
  return Number.isFinite(across + down) ? {x: across, y: down} : undefined;
}

/**
 * A side that has ended, or that lacks one of the columns, counts as agreeing with the other.
 * @param {Scene} scene
 * @param {Cursor} cursor
 * @param {string[]} columns
 * @param {(track: Track) => Point | undefined} placeIn
 */
function locateOnBothSides(scene, {index, seat}, columns, placeIn) {
  const places = [scene.golden[seat], scene.now[seat]]
    .filter((track) => columns.every((name) => index < seriesOf(track, name).length)).map(placeIn);
  const [golden, now] = [places[0], places[places.length - 1]];
  const differs = golden && now ? golden.x !== now.x || golden.y !== now.y : golden !== now;
  return {golden, now, differs};
}

/**
 * @param {Thing[]} things
 * @param {Scene} scene
 * @param {Cursor} cursor
 * @returns {Sighting[]}
 */
function locateThings(things, scene, cursor) {
  return things.flatMap((thing) => {
    const {golden, now, differs} = locateOnBothSides(scene, cursor, [thing.x, thing.y],
      (track) => placeOfThing(thing, track, cursor.index));
    const place = now || golden;
    return place ? [{thing, golden, now, place, differs}] : [];
  });
}

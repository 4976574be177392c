// This decides which columns matter most, and groups the others by the start of their names.
/* global keyOf, seriesOf, firstDifference, subjectOf */
/* exported findDifferences, failingColumns, suggestPlots, groupColumns, searchColumns */
'use strict';

/** @typedef {{prefix: string, keys: string[], depth: number}} Group */

const SMALLEST_GROUP = 3;
const LONGEST_FLAT_GROUP = 16;

/**
 * Maps each column that differs to the first row on which it does, earliest first. Before the
 * divergence the golden may only spell a value in another way.
 * @param {Scene} scene
 * @returns {Map<string, number>}
 */
function findDifferences({recording: {divergence, firstFrame}, golden, now}) {
  if (!divergence) return new Map();
  const from = Math.max(0, divergence.frame - firstFrame);
  /** @type {[string, number][]} */
  const rows = [...now[0].keys()].map((key) => [key, Math.min(...now.map(
    (track, seat) => firstDifference(seriesOf(golden[seat], key), seriesOf(track, key), from)))]);
  return new Map(rows.filter(([, row]) => row < Infinity).sort((a, b) => a[1] - b[1]));
}

/**
 * Returns the columns that failed conditions are about.
 * @param {Scene} scene
 */
function failingColumns({recording, now}) {
  const keys = recording.failures.map((failure) => keyOf(subjectOf(failure, now).column));
  return [...new Set(keys)].filter((key) => now[0].has(key));
}

/**
 * Picks the columns that first differ or fail, then the speeds, then any others that change.
 * @param {Scene} scene
 * @param {Map<string, number>} differences
 * @param {number} count
 */
function suggestPlots(scene, differences, count) {
  const [firstRow] = differences.values();
  const first = [...differences].filter(([, row]) => row === firstRow).map(([key]) => key);
  const picked = new Set([...first, ...failingColumns(scene)].slice(0, count));
  for (const key of ['vx', 'vy', ...differences.keys(), ...scene.now[0].keys()]) {
    if (picked.size === count) break;
    const varies = scene.now.some((track) => seriesOf(track, key).varies);
    if (varies && key !== 'buttons') picked.add(key);
  }
  return picked.size > 0 ? [...picked] : ['buttons'];
}

/**
 * Splits `enemy[11].pos_x` into `enemy`, `[11]`, `.pos` and `_x`, and `bat2` into `bat` and `2`.
 * @param {string} name
 * @returns {string[]}
 */
function partsOf(name) {
  return name.match(/\[\d+\]|\d+|[._]*[^._[\d]+|./g) || [];
}

/**
 * Returns the columns in their order, with a group in place of those that share one more part.
 * @param {string[]} keys They share their first `depth` parts.
 * @param {number} depth
 * @returns {(string | Group)[]}
 */
function groupColumns(keys, depth) {
  if (depth > 0 && keys.length <= LONGEST_FLAT_GROUP) return keys;
  /** @type {Map<string, string[]>} */
  const groups = new Map();
  for (const key of keys) {
    const prefix = partsOf(key).slice(0, depth + 1).join('');
    const members = groups.get(prefix) || [];
    groups.set(prefix, members);
    members.push(key);
  }
  if (depth > 0 && groups.size === 1) return groupColumns(keys, depth + 1);
  /** @type {(members: string[], prefix: string) => boolean} */
  const isWorthGrouping = (members, prefix) =>
    members.length >= SMALLEST_GROUP + Number(members[0][prefix.length] === '_');
  return [...groups].flatMap(([prefix, members]) => /** @type {(string | Group)[]} */ (
    isWorthGrouping(members, prefix) ? [{prefix, keys: members, depth: depth + 1}] : members));
}

/**
 * Returns the columns whose names hold every word of the query. A `*` stands for any text.
 * @param {string[]} keys
 * @param {string} query
 */
function searchColumns(keys, query) {
  const words = keyOf(query).split(/\s+/).map((word) => word.split('*'));
  /** @type {(key: string, pieces: string[]) => boolean} */
  const holdsInOrder = (key, pieces) => {
    let from = 0;
    return pieces.every((piece) => {
      const at = key.indexOf(piece, from);
      from = at + piece.length;
      return at >= 0;
    });
  };
  return keys.filter((key) => words.every((pieces) => holdsInOrder(key, pieces)));
}

// This unpacks the report's data. The page holds no physics: it draws recorded rows.
/* global DecompressionStream, element */
/* exported report, unpackRecording, unpackScreen, keyOf, seriesOf, varies */
'use strict';

/**
 * @typedef {{name: string, steps: number}} Column
 * @typedef {{name: string, before: string, now: string, unit: string}} Change
 * @typedef {{file: string, model: string, keys: Change[], feel: Change[]}} Retune
 * @typedef {{label: string, tone: string, meaning: string}} Badge
 * @typedef {{text: string, command: string}} Advice
 * @typedef {{width: number, height: number, packed: string}} PackedGrid It holds tiles or pixels.
 * @typedef {[number, number, number, number, number, string, string, string, number]} Prop
 *   These are the members of machines::Prop.
 * @typedef {{frame: number, screens: PackedGrid[]}} Still
 * @typedef {{frames: number, place: number, wonFrame: number, deathFrame: number}} Player
 * @typedef {{columns: Column[], players: Player[], words: string, packed: string}} PackedTrace
 *
 * @typedef {object} Recording
 * @property {number} level
 * @property {number} firstFrame
 * @property {number} bodyWidth 0 if the game does not say.
 * @property {number} bodyHeight
 * @property {PackedTrace} golden It has no players unless it differs.
 * @property {PackedTrace} now
 * @property {Still[]} stills
 * @property {{frame: number, player: number, columns: string[]} | null} divergence
 * @property {number[]} failureFrames
 *
 * @typedef {object} Story
 * @property {string} comment
 * @property {string} headline
 * @property {{label: string, text: string}[]} notes
 * @property {Advice | null} advice
 *
 * @typedef {object} Replay
 * @property {string} name
 * @property {string} shellWord Its name in a command.
 * @property {number} badge
 * @property {number} [retune]
 * @property {Story} story
 * @property {number} frames The longer of the run and its golden.
 * @property {number} drift
 * @property {Recording} [recording]
 *
 * @typedef {object} Report
 * @property {boolean} isSuite False for the page of `view`.
 * @property {string} revision The goldens' revision, if they came from git.
 * @property {number} passed
 * @property {number} failed
 * @property {number} unreadable
 * @property {string[]} buttons
 * @property {Badge[]} badges
 * @property {Retune[]} retunes
 * @property {(PackedGrid & {props: Prop[]} | null)[]} levels
 * @property {Replay[]} replays
 *
 * @typedef {object} Series One column of one player.
 * @property {string} name
 * @property {Float64Array} numbers NaN where a value is not a number.
 * @property {boolean} hasWords The `-` of an unreadable value does not count.
 * @property {(index: number) => string | undefined} text Returns a value as a trace shows it.
 *
 * @typedef {Map<string, Series>} Track One player's columns, by keyOf their names.
 * @typedef {{width: number, height: number, tiles: Uint8Array, props: Prop[]}} Level
 *
 * @typedef {object} Scene
 * @property {Recording} recording
 * @property {Level | null} level
 * @property {Track[]} golden
 * @property {Track[]} now
 * @property {number} length The frames that are drawn.
 */

/** @type {Report} */
const report = JSON.parse(element('data', HTMLScriptElement).text);

/**
 * Only ASCII letters lose their case, as É and é may be two columns.
 * @param {string} name
 */
function keyOf(name) {
  return name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}

/** @param {string} packed */
async function inflate(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * Values may pass 32 bits, so this uses no bit shifts.
 * @param {Uint8Array} bytes
 */
function varintReader(bytes) {
  let at = 0;
  return () => {
    let value = 0;
    for (let weight = 1, byte = 128; byte >= 128; weight *= 128) {
      byte = bytes[at++];
      value += (byte % 128) * weight;
    }
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  };
}

const NO_NUMBER = /^-?(nan|inf)?$/i;

/**
 * @param {Column} column
 * @param {Float64Array} entries They are encoded as in Trace in recording.h.
 * @param {string[]} words
 * @returns {Series}
 */
function makeSeries({name, steps}, entries, words) {
  const wordOf = (/** @type {number} */ entry) => words[(entry - 1) / 2];
  const numbers = entries.map((entry) => {
    if (entry % 2 === 0) return entry / 2 / steps;
    return /^[-+]?\.?\d/.test(wordOf(entry)) ? Number(wordOf(entry)) : NaN;
  });
  const text = (/** @type {number} */ index) => {
    if (index >= entries.length || index < 0) return undefined;
    if (entries[index] % 2 !== 0) return wordOf(entries[index]);
    const shortest = String(numbers[index]);
    return shortest.includes('e') ? numbers[index].toFixed(Math.log10(steps)) : shortest;
  };
  const hasWords = name === 'buttons' ||
      numbers.some((number, index) => Number.isNaN(number) && !NO_NUMBER.test(text(index) || ''));
  return {name, numbers, hasWords, text};
}

/**
 * Reverses pack_trace in entry.cc.
 * @param {PackedTrace} trace
 * @returns {Promise<Track[]>}
 */
async function unpackTrace(trace) {
  const next = varintReader(await inflate(trace.packed));
  const words = JSON.parse(new TextDecoder().decode(await inflate(trace.words)));
  const names = trace.columns.map(({name}) => keyOf(name));
  return trace.players.map(({frames: length}) => {
    const steps = new Map(names.map((name) => [name, new Float64Array(length).map(next)]));
    /** @type {(name: string) => Float64Array} */
    const entriesOf = (name) => {
      const hasSpeed = (name === 'x' || name === 'y') && steps.has(`v${name}`);
      const speed = hasSpeed ? entriesOf(`v${name}`) : undefined;
      let sum = 0;
      return (steps.get(name) || new Float64Array())
        .map((step, i) => (sum += step + (speed ? speed[i] : 0)));
    };
    return new Map(
      names.map((name, i) => [name, makeSeries(trace.columns[i], entriesOf(name), words)]));
  });
}

/**
 * @param {Recording} recording
 * @returns {Promise<Scene>}
 */
async function unpackRecording(recording) {
  const grid = report.levels[recording.level];
  const [level, golden, now] = await Promise.all([
    grid && inflate(grid.packed).then((tiles) => ({...grid, tiles})),
    unpackTrace(recording.golden), unpackTrace(recording.now)]);
  const players = [...recording.golden.players, ...recording.now.players];
  return {recording, level, golden, now, length: Math.max(1, ...players.map(({frames}) => frames))};
}

/** @param {PackedGrid} screen */
async function unpackScreen({width, height, packed}) {
  const rgb = await inflate(packed);
  const image = new ImageData(width, height);
  image.data.fill(255);
  rgb.forEach((byte, i) => (image.data[i + Math.floor(i / 3)] = byte));
  return image;
}

/**
 * Returns an empty series if the track has no such column.
 * @param {Track | undefined} track
 * @param {string} name
 * @returns {Series}
 */
function seriesOf(track, name) {
  const none = {name, numbers: new Float64Array(), hasWords: false, text: () => undefined};
  return track && track.get(keyOf(name)) || none;
}

/** @param {Series} series */
function varies({numbers, text}) {
  return numbers.some((_, index) => text(index) !== text(0));
}

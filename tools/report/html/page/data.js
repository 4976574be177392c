// The report's data, and how to unpack it. The page holds no physics: it draws recorded rows.
/* global DecompressionStream */
/* exported report, element, colourOf, unpackRecording, seriesOf */
'use strict';

/**
 * @typedef {{name: string, steps: number}} Column
 * @typedef {{name: string, before: string, now: string, unit: string}} Change
 * @typedef {{model: string, replays: number, keys: Change[], feel: Change[]}} Retune
 * @typedef {{width: number, height: number, packed: string}} PackedLevel
 * @typedef {{columns: Column[], frames: number[], words: string, packed: string}} PackedTrace
 *
 * @typedef {object} Recording
 * @property {number} level
 * @property {number} firstFrame
 * @property {number} bodyWidth 0 if the game does not say.
 * @property {number} bodyHeight
 * @property {PackedTrace} golden
 * @property {PackedTrace} now
 * @property {{frame: number, player: number}} [divergence]
 * @property {number[]} failedExpectFrames
 *
 * @typedef {object} Replay
 * @property {string} name
 * @property {string} badge
 * @property {string} result
 * @property {string} headline
 * @property {string} details
 * @property {string} comment
 * @property {number} frames
 * @property {number} drift
 * @property {Recording} [recording]
 *
 * @typedef {object} Report
 * @property {number} passed
 * @property {number} failed
 * @property {number} unreadable
 * @property {string[]} buttons
 * @property {Retune[]} retunes
 * @property {(PackedLevel | null)[]} levels
 * @property {Replay[]} replays
 *
 * @typedef {object} Series One column of one player.
 * @property {string} name
 * @property {Float64Array} numbers NaN for what is none.
 * @property {(index: number) => string | undefined} text As a trace shows it.
 *
 * @typedef {Map<string, Series>} Track One player's columns, by their names in lower case.
 *
 * @typedef {object} Scene
 * @property {Recording} recording
 * @property {{width: number, height: number, tiles: Uint8Array}} level
 * @property {Track[]} golden
 * @property {Track[]} now
 * @property {number} length The frames that are drawn.
 */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/** @type {Report} */
const report = JSON.parse(element('data', HTMLScriptElement).text);

/** @param {string} name A colour of the style sheet. */
function colourOf(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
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

/**
 * @param {Column} column
 * @param {Float64Array} entries As Trace in recording.h has them.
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
    return entries[index] % 2 === 0 ? String(numbers[index]) : wordOf(entries[index]);
  };
  return {name, numbers, text};
}

/**
 * The reverse of pack_trace in packing.h.
 * @param {PackedTrace} trace
 * @returns {Promise<Track[]>}
 */
async function unpackTrace(trace) {
  const next = varintReader(await inflate(trace.packed));
  const words = JSON.parse(new TextDecoder().decode(await inflate(trace.words)));
  const names = trace.columns.map(({name}) => name.toLowerCase());
  return trace.frames.map((length) => {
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
  const {width, height, packed} = report.levels[recording.level] || {width: 0, height: 0};
  const [tiles, golden, now] = await Promise.all([packed ? inflate(packed) : new Uint8Array(),
    unpackTrace(recording.golden), unpackTrace(recording.now)]);
  const length = Math.max(1, ...recording.golden.frames, ...recording.now.frames);
  return {recording, level: {width, height, tiles}, golden, now, length};
}

/**
 * It is empty where the track has no such column.
 * @param {Track | undefined} track
 * @param {string} name
 * @returns {Series}
 */
function seriesOf(track, name) {
  const none = {name, numbers: new Float64Array(), text: () => undefined};
  return track && track.get(name.toLowerCase()) || none;
}

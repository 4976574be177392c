// The report's data, and how to unpack it. The page holds no physics: it draws recorded rows.
/* global DecompressionStream */
/* exported report, element, colourOf, unpackRecording, formatCell */
'use strict';

/**
 * @typedef {{name: string, kind: 'count'|'length'|'buttons'|'choice', names: string[]}} Column
 * @typedef {{name: string, before: string, now: string, unit: string}} Change
 * @typedef {{model: string, replays: number, keys: Change[], feel: Change[]}} Retune
 * @typedef {{width: number, height: number, packed: string}} PackedLevel
 * @typedef {{columns: string[], frames: number[], packed: string}} PackedTrace
 *
 * @typedef {object} Recording
 * @property {number} level
 * @property {number} firstFrame
 * @property {number} bodyWidth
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
 * @property {number} shownPerPixel
 * @property {string[]} buttonOrder As a trace lists them.
 * @property {Column[]} columns
 * @property {Retune[]} retunes
 * @property {PackedLevel[]} levels
 * @property {Replay[]} replays
 *
 * @typedef {Record<string, Float64Array>} Track One player's columns. Lengths are in pixels.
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
 * The reverse of pack_trace in packing.h.
 * @param {PackedTrace} trace
 * @returns {Promise<Track[]>}
 */
async function unpackTrace(trace) {
  const next = varintReader(await inflate(trace.packed));
  return trace.frames.map((length) => {
    /** @type {Track} */
    const track = {};
    for (const name of trace.columns) track[name] = new Float64Array(length).map(next);
    // Backward, so that each speed is whole before its position needs it.
    for (const name of [...trace.columns].reverse()) {
      const speed = name === 'x' || name === 'y' ? track[`v${name}`] : undefined;
      let sum = 0;
      track[name] = track[name].map((step, i) => (sum += step + (speed ? speed[i] : 0)));
    }
    for (const {name, kind} of report.columns) {
      if (kind === 'length' && track[name]) {
        track[name] = track[name].map((shown) => shown / report.shownPerPixel);
      }
    }
    return track;
  });
}

/**
 * @param {Recording} recording
 * @returns {Promise<Scene>}
 */
async function unpackRecording(recording) {
  const {width, height, packed} = report.levels[recording.level];
  const [tiles, golden, now] = await Promise.all(
    [inflate(packed), unpackTrace(recording.golden), unpackTrace(recording.now)]);
  const length = Math.max(1, ...recording.golden.frames, ...recording.now.frames);
  return {recording, level: {width, height, tiles}, golden, now, length};
}

/**
 * As a trace shows it, or empty where the track has no such value.
 * @param {Column} column
 * @param {Track | undefined} track
 * @param {number} index
 */
function formatCell({name, kind, names}, track, index) {
  if (!track || !track[name] || index >= track[name].length) return '';
  const value = track[name][index];
  if (kind === 'buttons') {
    return report.buttonOrder.filter((each) => value >> names.indexOf(each) & 1).join('+') || '-';
  }
  return kind === 'choice' ? names[value] : String(value);
}

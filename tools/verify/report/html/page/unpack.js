// This reverses packing.cc, and makes a scene of a recording.
/* global DecompressionStream, report, ByteReader, Series, keyOf, seriesOf */
/* exported unpackRecording */
'use strict';

/**
 * @typedef {{width: number, height: number, tiles: Uint8Array, props: Prop[]}} Level
 * @typedef {{width: number, height: number, image: () => ImageData}} Picture
 * @typedef {{frame: number, screens: Picture[]}} Still
 *
 * @typedef {object} Scene
 * @property {Recording} recording
 * @property {Level | null} level
 * @property {Track[]} golden
 * @property {Track[]} now
 * @property {Still[]} stills
 * @property {Picture[][]} changedPictures The golden's and today's, for each picture change.
 * @property {number} length The frames that are drawn.
 */

/** @param {string} packed */
async function inflate(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; ++i) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * @param {Player} player
 * @param {Heading[]} headings
 * @param {Track} [today] It has the changes of each column that was left empty.
 * @returns {Promise<Track>}
 */
async function unpackTrack({frames, packed}, headings, today) {
  const reader = new ByteReader(await inflate(packed));
  const track = new Map(headings.map((heading) => {
    const [name] = heading;
    const column = {gaps: reader.take(reader.varint()), cells: reader.take(reader.varint())};
    return [keyOf(name),
      new Series(heading, frames, column.gaps.length > 0 ? column : seriesOf(today, name).packed)];
  }));
  for (const axis of ['x', 'y']) {
    const [place, speed] = [track.get(axis), track.get(`v${axis}`)];
    if (place && speed && place.steps === speed.steps) place.speed = speed;
  }
  return track;
}

/** @param {PackedTraces} traces */
async function unpackTraces(traces) {
  /** @type {{golden: Heading[], now: Heading[]}} */
  const headings = JSON.parse(new TextDecoder().decode(await inflate(traces.headings)));
  const now = await Promise.all(traces.now.map((player) => unpackTrack(player, headings.now)));
  const golden = await Promise.all(
    traces.golden.map((player, seat) => unpackTrack(player, headings.golden, now[seat])));
  return {golden, now};
}

/**
 * @param {PackedStrip} strip
 * @returns {Promise<Picture[]>}
 */
async function unpackStrip({width, height, packed}) {
  const rgb = await inflate(packed);
  const count = rgb.length / (3 * width * height);
  const imageAt = (/** @type {number} */ place) => {
    const image = new ImageData(width, height);
    const data = image.data.fill(255);
    for (let line = 0, to = 0; line < height; ++line) {
      const start = 3 * width * (line * count + place);
      for (let from = start; from < start + 3 * width; from += 3, to += 4) {
        data[to] = rgb[from];
        data[to + 1] = rgb[from + 1];
        data[to + 2] = rgb[from + 2];
      }
    }
    return image;
  };
  return Array.from({length: count}, (_, place) => ({width, height, image: () => imageAt(place)}));
}

/**
 * @param {PackedStills} stills
 * @returns {Promise<Still[]>}
 */
async function unpackStills({frames, strips}) {
  const screens = (await Promise.all(strips.map(unpackStrip))).flat();
  const consoles = screens.length / frames.length;
  return frames.map(
    (frame, i) => ({frame, screens: screens.slice(i * consoles, (i + 1) * consoles)}));
}

/**
 * Everything is inflated here, so that drawing a frame never has to wait.
 * @param {Recording} recording
 * @returns {Promise<Scene>}
 */
async function unpackRecording(recording) {
  const grid = report.levels[recording.level];
  const [level, {golden, now}, stills, changedPictures] = await Promise.all([
    grid && inflate(grid.packed).then((tiles) => ({...grid, tiles})),
    unpackTraces(recording.traces), unpackStills(recording.stills),
    Promise.all(recording.pictureChanges.map(({strip}) => unpackStrip(strip)))]);
  const players = [...recording.traces.golden, ...recording.traces.now];
  const length = Math.max(1, ...players.map(({frames}) => frames));
  return {recording, level, golden, now, stills, changedPictures, length};
}

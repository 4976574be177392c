// The sound's buffer, between a game and a sound card whose clocks are made up.
/* eslint-env node */
'use strict';

const assert = require('assert').strict;
const fs = require('fs');
const test = require('node:test');

const RATE = 48000;
const FRAME = 1 / 59.7275;
const PITCH = 440;
const LOUDNESS = 0.5;

// Node takes a .js file for a script, so the module goes by its text.
const loading = import(`data:text/javascript,${encodeURIComponent(
  fs.readFileSync('tools/play/web/page/sound_buffer.js', 'utf8'))}`);

// The game plays a sine wave on the left, and its negative on the right. `speed` is that of its
// clock. `lateness` gives the seconds by which the frame of a time is late, and `isResting` says
// whether there is none. The card takes 10 ms at a time.
async function play(seconds,
  {cardRate = RATE, speed = 1, lateness = () => 0, isResting = () => false}) {
  const buffer = new (await loading).SoundBuffer(cardRate);
  const left = new Float32Array(Math.ceil(seconds * cardRate / 128) * 128);
  const right = new Float32Array(left.length);
  const lengths = [];
  let frame = 0;
  for (let at = 0; at < left.length; at += 128) {
    const now = Math.floor(at / cardRate * 100) / 100;
    for (let due; (due = frame * FRAME / speed) + lateness(due) <= now; ++frame) {
      const [first, end] = [frame, frame + 1].map((each) => Math.round(each * FRAME * RATE));
      const samples = Int16Array.from({length: 2 * (end - first)}, (_, index) =>
        (index % 2 ? -32768 : 32768) * LOUDNESS *
          Math.sin(2 * Math.PI * PITCH * (first + (index >> 1)) / RATE));
      if (isResting(due)) buffer.rest();
      else buffer.push(samples, RATE);
    }
    buffer.pull([left.subarray(at, at + 128), right.subarray(at, at + 128)]);
    lengths.push(buffer.length());
  }
  const lastSecond = lengths.slice(-Math.round(cardRate / 128));
  return {left, right, underruns: buffer.underruns,
    delay: lastSecond.reduce((sum, length) => sum + length) / lastSecond.length};
}

// A click is a step that is steeper than the wave itself.
function assertNoClick(wave, cardRate = RATE) {
  const steepest = 2 * Math.PI * PITCH / cardRate * LOUDNESS;
  const click = wave.findIndex((value, at) => Math.abs(value - wave[at - 1]) > 1.3 * steepest);
  assert.equal(click, -1);
}

// Returns the pitch of the last second.
function pitchOf(wave, cardRate = RATE) {
  return wave.slice(-cardRate).filter((value, at, all) => all[at - 1] < 0 && value >= 0).length;
}

test('a wave keeps its pitch, loudness and sides at any rate of the card', async () => {
  for (const cardRate of [44100, 48000, 96000]) {
    const {left, right, underruns} = await play(8, {cardRate});
    assert.equal(underruns, 0);
    assert(Math.abs(pitchOf(left, cardRate) - PITCH) <= 1);
    assert(Math.abs(Math.max(...left.slice(-1000)) - LOUDNESS) < 0.001);
    assert(left.every((value, at) => Math.abs(value + right[at]) < 1e-6));
    assertNoClick(left, cardRate);
  }
});

test('a clock that drifts by half a percent is followed, with a short delay', async () => {
  for (const speed of [0.995, 1.005]) {
    const {left, underruns, delay} = await play(60, {speed});
    assert.equal(underruns, 0);
    assert(delay > 0.02 && delay < 0.07, `${delay}`);
    assert(Math.abs(pitchOf(left) - PITCH * speed) <= 1);
    assertNoClick(left);
  }
});

test('frames that are up to a frame late are not heard', async () => {
  const {left, underruns} = await play(40, {lateness: (time) => time * 7919 % 1 * FRAME});
  assert.equal(underruns, 0);
  assertNoClick(left);
});

test('a stall is counted and makes no click, and the delay that it left goes away', async () => {
  const {left, underruns, delay} =
      await play(4, {lateness: (time) => time > 1 ? Math.max(0, 2 - time) : 0});
  assert.equal(underruns, 1);
  assert(left.slice(1.5 * RATE, 1.9 * RATE).every((value) => value === 0));
  assert(delay < 0.1, `${delay}`);
  assertNoClick(left);
});

test('stalls that keep coming make the buffer long enough for them', async () => {
  const {left, underruns} = await play(30, {lateness: (time) => Math.max(0, 0.1 - time % 1)});
  assert(underruns > 0 && underruns <= 4, `${underruns}`);
  assertNoClick(left);
});

test('a pause is no underrun', async () => {
  const {left, underruns} = await play(4, {isResting: (time) => time > 1 && time < 2});
  assert.equal(underruns, 0);
  assert.equal(left[1.5 * RATE], 0);
  assert(Math.abs(pitchOf(left) - PITCH) <= 2);
  assertNoClick(left);
});

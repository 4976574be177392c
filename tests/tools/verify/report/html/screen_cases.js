// A ROM's own screen.
/* eslint-env node */
'use strict';

const assert = require('assert').strict;
const {it, DESKTOP, PHONE, outOfView} = require('./cases.js');
const {pages} = require('./pages.js');

// The walker starts at x = 16 and goes 1.5 px a frame. Its sky has as much red, of 31, as its x.
function redsOf(selector) {
  return [...document.querySelectorAll(selector)]
    .map((canvas) => canvas.getContext('2d').getImageData(120, 80, 1, 1).data[0] >> 3);
}

async function screenOf(b) {
  return [await b.text('#film figcaption > span'), ...await b.run(redsOf, '#screens canvas')];
}

it('the game\'s screen shows the divergence and what came of it, for each console',
  [DESKTOP, PHONE], async (b) => {
    await b.show(pages.rom);
    assert.deepEqual(await screenOf(b), ['screen on frame 5', 23]);
    await b.tap('#later');
    assert.deepEqual(await screenOf(b), ['screen on frame 6', 25]);
    await b.press(...Array(3).fill(['Shift', 'Right']), 'Left');
    assert.deepEqual(await screenOf(b), ['screen on frame 35', 26]);
    await b.tap('#next');
    await b.press('End');
    assert.deepEqual(await screenOf(b), ['screen on frame 11', 19, 16]);
  });

it('a step back from the divergence shows that frame, and a longer one the nearest picture',
  [DESKTOP, PHONE], async (b) => {
    await b.show(pages.lateRom);
    assert.equal(await b.text('#frame'), '221');
    for (let frame = 220; frame > 217; --frame) {
      await b.tap('#back');
      const x = Math.floor(16 + 1.5 * (frame - 200));
      assert.deepEqual(await screenOf(b), [`screen on frame ${frame}`, x % 32]);
    }
    await b.press(...Array(7).fill(['Shift', 'Left']));
    assert.deepEqual(await screenOf(b), ['screen on frame 161 (13 frames ahead)', 16]);
  });

it('each frame\'s picture is drawn before the next is asked for', [DESKTOP, PHONE], async (b) => {
  await b.show(pages.romView);
  // Nothing else can run between these steps, as on a machine that is too busy.
  const reds = await b.run(`() => [0, 1, 2].map(() => {
    document.querySelector('#forward').click();
    return (${redsOf})('#screens canvas')[0];
  })`);
  assert.deepEqual(reds, [19, 20, 22]);
});

it('the game\'s screen and its controls need no scrolling', [DESKTOP, PHONE], async (b) => {
  for (const [folder, hash] of [[pages.lateRom, '#replay=a.replay'], [pages.romView, '']]) {
    await b.show(folder, hash);
    assert.deepEqual(await b.run(outOfView, ['#name', '#screens', '#play']), []);
  }
});

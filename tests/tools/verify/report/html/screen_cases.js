// A ROM's own screen, its picture goldens and its budgets.
/* eslint-env node */
'use strict';

const assert = require('assert').strict;
const {it, DESKTOP, PHONE, outOfView, inkSpan} = require('./cases.js');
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

async function checkComparison(b) {
  assert.equal(await b.text('#badge, #frame'), 'only pictures changed; 20');
  assert.equal(await b.text('#changes button'), 'Frame 20; Frame 40; Frame 50');
  assert.equal(await b.text('#panels figcaption'), 'golden; now; difference: 2400 pixels');
  assert.deepEqual((await b.run(redsOf, '#panels canvas')).slice(0, 2), [16, 22]);
  assert.deepEqual(await b.run(inkSpan, '#panels figure:last-child canvas', 'pixels'),
    {left: 200, right: 239, gaps: 0});
  assert.deepEqual(await b.run(outOfView, ['#panels .lens']), []);
}

// Where the box stands in its panel, in pixels of the screen.
function boxOnScreen() {
  const [box, lens] = ['.box', 'figure:last-child .lens']
    .map((selector) => document.querySelector(selector).getBoundingClientRect());
  return [box.left - lens.left, box.top - lens.top, box.width, box.height]
    .map((length) => Math.round(length * 240 / lens.width));
}

it('a change of pictures alone shows golden, now and their difference', [DESKTOP, PHONE],
  async (b) => {
    await b.show(pages.pictures, '#replay=a.replay');
    await checkComparison(b);
    assert.equal(await b.text('nav h2'), 'only pictures changed (1); no golden (1)');
    assert.equal(await b.text('#advice code'), 'framelock bless --screens a.replay');
    assert.deepEqual(await b.run(boxOnScreen), [200, 100, 40, 60]);
    const rows = await b.run(() => new Set([...document.querySelectorAll('.lens')]
      .map((lens) => lens.getBoundingClientRect().top)).size);
    assert.equal(rows, b.pointer === 'touch' ? 3 : 1);

    await b.tap('#magnify');
    assert((await b.run(boxOnScreen))[3] > 120);
    await b.tap('#changes button:last-child');
    assert.equal(await b.text('#frame, #changes [aria-pressed=true]'), '50; Frame 50');
    await b.press('d');
    assert.equal(await b.text('#frame, #changes [aria-pressed=true]'), '20; Frame 20');

    await b.tap('#next');
    assert.equal(await b.text('#headline, #advice code, #comparison'),
      'it has no golden of its pictures; framelock bless --screens b.replay');
  });

it('a review shows pictures that were blessed since', [DESKTOP, PHONE], async (b) => {
  await b.show(pages.reviewedPictures, '#replay=a.replay');
  await checkComparison(b);
  assert.deepEqual(await b.texts('#advice code'), []);
});

it('a broken `always` names its line, and opens on its frame', [DESKTOP, PHONE], async (b) => {
  await b.show(pages.always, '#replay=a.replay');
  assert.equal(await b.text('#badge, #headline, .note:first-child'), 'always broken; frame 23: ' +
      'x < 50 does not hold; always game.toml:3: x < 50, but x is 50.5 after frame 23');
  assert.match(await b.text('.note + .note'),
    /^written x by \S*walker\.c:\d+ in \w+, from .* to 50\.5$/);
  const line = /:(\d+) in/.exec(await b.text('#sources summary'))[1];
  assert.equal(await b.text('.excerpt mark'), `${line}</script><b>line ${line}`);
  assert.equal(await b.text('#advice span, #advice code'),
    'If intended, loosen the condition at game.toml:3, then:; framelock verify a.replay');
  await b.tap('#back');
  assert.deepEqual(await screenOf(b), ['screen on frame 22', 49 % 32]);
});

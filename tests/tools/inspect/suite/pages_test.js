// What a reader does with the pages that pages_test.sh has written.
/* eslint-env node */
'use strict';

const assert = require('assert').strict;
const fs = require('fs');
const path = require('path');
const test = require('node:test');
const {Browser, BROWSERS} = require('../../verify/report/html/browser.js');
const {cases, it, DESKTOP, PHONE, inkOn, outOfView} = require('../../verify/report/html/cases.js');

const SOURCE = fs.readFileSync('game.c', 'utf8').split('\n');
const lineOf = (text) => SOURCE.findIndex((line) => line.includes(text)) + 1;
const rowOf = (text) => `#line-${lineOf(text)}`;

function nameBox(name) {
  [...document.querySelectorAll('#flame button')].find((box) => box.textContent === name).id = name;
}

function shareAcross(selector) {
  const box = document.querySelector(selector);
  return box.offsetWidth / box.parentElement.offsetWidth;
}

it('a line leads to the replays and frames that run it', [DESKTOP, PHONE], async (b) => {
  await b.show('coverage.html', '#file=game.c');
  await b.tap(`${rowOf('vy = -4')} code`);
  assert.equal(await b.text('#choices button'), 'early.replay frame 2; it\'s late.replay frame 7');
  await b.tap('#choices button:last-child');
  assert.deepEqual(await b.texts('.advice code'),
    ['framelock debug \'it\'\\\'\'s late.replay\' --at 7',
      'framelock-gba play --replay \'it\'\\\'\'s late.replay\' --at 7']);
  await b.reload();
  assert.equal(await b.text('#visits b'), '2 replays run this line.');
  await b.tap(`${rowOf('has_started = 1')} code`);
  assert.equal(await b.text('#choices button, .advice'), 'the set-up title.setup');
});

it('each line is marked, and the list leads to what is not run', [DESKTOP, PHONE], async (b) => {
  await b.show('coverage.html');
  const marks = ['has_started = 1', 'vy = -4', 'vy = -5', 'held & B']
    .map((text) => `${rowOf(text)} .mark`);
  assert.equal(await b.text(marks.join()), 'set-up; ✓ 2; ✗; 1/2');
  assert.equal(await b.text('#functions .name'), 'walljump');
  await b.tap('#functions a');
  await b.until(() => document.querySelector('#visits') !== null);
  assert.equal(await b.text('#visits'), 'No replay runs this line.');
  assert.deepEqual(await b.run(outOfView, [rowOf('vy = -4'), '#visits', '#next']), []);
  await b.tap('#search');
  await b.press(...'titl');
  assert.equal(await b.text('nav .name'), 'title');
});

it('a key goes to the next lines that are not run', [DESKTOP], async (b) => {
  await b.show('coverage.html', '#file=game.c');
  await b.press('n');
  await b.until((row) => document.querySelector(`${row} + #visits`) !== null,
    rowOf('void walljump'));
});

it('source and names stay text, and nothing is wider than the screen', [PHONE], async (b) => {
  for (const [page, text] of [['coverage.html', '</script><img src=x onerror=alert(1)> \\x1b[2J'],
    ['profile.html', '<img src'], ['against.html', 'work']]) {
    await b.show(page);
    assert((await b.text('main')).includes(text));
    assert.equal(await b.run(() => document.images.length), 0);
    assert(await b.run(() => document.documentElement.scrollWidth <= innerWidth));
    assert.deepEqual(await b.run(() => document.querySelector('style').textContent
      .match(/[\w-]+: [^;{}]+(?=;)/g).filter((declaration) => !CSS.supports(declaration))), []);
  }
});

it('the flame graph zooms to a call, and finds a function', [DESKTOP, PHONE], async (b) => {
  await b.show('profile.html');
  await b.run(nameBox, 'work');
  const busyShare = await b.run(shareAcross, '#work');
  assert(busyShare > 0.5 && busyShare < 1);
  await b.tap('#work');
  assert.equal(await b.text('#flame button'), 'all; main; work');
  await b.tap('#flame button');
  await b.tap('#halted');
  await b.run(nameBox, 'work');
  assert(await b.run(shareAcross, '#work') < 0.05);
  await b.tap('#search');
  await b.press(...'wor');
  assert.equal(await b.text('.found, td .name'), 'work; work');
});

it('the plot starts on the worst frame, and leads to any other', [DESKTOP, PHONE], async (b) => {
  await b.show('against.html');
  assert.deepEqual(await b.run(inkOn, '#plot', ['now', 'golden']), ['now', 'golden']);
  assert.equal(await b.text('#moment b'), 'Frame 10');
  assert.equal((await b.texts('#spent .name'))[0], 'work');
  assert.match(await b.text('#flame .bad'), /work/);
  await b.stroke(b.pointer, await b.locate('#plot', 0.99));
  assert.match(await b.text('#moment code'), /^framelock profile .*late.replay' --at 20; /);
});

// Each of Bazel's shards takes one browser.
const {TEST_SHARD_INDEX: shard = 0, TEST_TOTAL_SHARDS: shards = 1} = process.env;

for (const name of BROWSERS.filter((_, index) => index % shards === Number(shard))) {
  test(name, async (context) => {
    const browser = await Browser.launch(name, process.env.TEST_TMPDIR);
    for (const {name: title, device, steps} of cases) {
      await context.test(title, async () => {
        await steps(Object.assign(browser, {
          errors: [],
          pointer: device.pointer,
          show: (page, hash) => browser.open(path.resolve(page), device.size, hash),
          tap: (selector) => browser.click(selector, device.pointer),
        }));
        assert.deepEqual(browser.errors, []);
      });
    }
    await browser.close();
  });
}

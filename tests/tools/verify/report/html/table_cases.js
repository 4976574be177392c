// The table of values.
/* eslint-env node */
'use strict';

const assert = require('assert').strict;
const {it, DESKTOP, PHONE} = require('./cases.js');
const {pages, ENEMIES} = require('./pages.js');

it('a wide trace lists first what differs first, and folds the rest into groups', [DESKTOP, PHONE],
  async (b) => {
    await b.show(pages.wide);
    const grid = ['0][0', '0][1', '0][2', '0][3', '0][4', '1][0', '1][1'];
    assert.deepEqual(await b.texts('#fields tr'), ['26 columns differ, earliest first',
      'enemy[3].x 14 25', ...grid.map((cell) => `grid[${cell}] 0 0`), 'more that differ 18',
      'The rest', 'buttons - -', 'x 11 11', 'y 50 50', 'hero… 8',
      `enemy… ${4 * ENEMIES} 1 differs`, 'grid… 25']);

    await b.tap('[value="/enemy"]');
    await b.tap('[value="/enemy[12]"]');
    await b.press('End');
    assert.deepEqual((await b.texts('#fields tr')).filter((row) => /^(enemy\[12]|grid…)/.test(row)),
      ['enemy[12]… 4', 'enemy[12].x 32 32', 'enemy[12].y 42 42', 'enemy[12].hp 3 3',
        'enemy[12].age 32 32', 'grid… 25 25 differ']);
    assert(await b.run(() => document.querySelectorAll('#fields tr').length) < 100);
  });

it('a search finds columns, which can be plotted', [DESKTOP, PHONE], async (b) => {
  await b.show(pages.wide);
  await b.tap('#search');
  await b.press(...'y[47] a');
  assert.deepEqual(await b.texts('#fields tr'), ['1 found', 'enemy[47].age 58 58']);
  assert.equal(await b.text('#play, #frame'), 'Play; 11');
  await b.tap('#fields label');
  await b.until(() => new URLSearchParams(location.hash).getAll('plot').includes('enemy[47].age'));

  await b.show(pages.wide);
  await b.press('/', ...'grid[*][4]');
  assert.equal(await b.text('.heading'), '5 found');
  await b.press('d');
  assert.equal(await b.text('#fields tr'), 'No column has such a name.');
});

it('a long list of columns comes a part at a time', [DESKTOP], async (b) => {
  await b.show(pages.wide);
  await b.press('/', ...'enemy');
  assert.equal(await b.text('.more'), `${4 * ENEMIES - 60} more…`);
  await b.tap('.more button');
  assert.equal((await b.texts('#fields label')).length, 240);
});

it('a replay too large for its share of the page is drawn round its divergence', [DESKTOP],
  async (b) => {
    assert(pages.noisy.read('page.html').length < 1.4e6);
    await b.show(pages.noisy);
    const [first, last] = (await b.text('#notice')).match(/\d+/g).map(Number);
    assert(first > 1 && first < 301 && last > 301);
    assert.equal(await b.text('#frame, .differs'), '301; n 1 2');
  });

it('no row moves when the buttons take more lines', [DESKTOP, PHONE], async (b) => {
  const tops = () => b.run(() => [...document.querySelectorAll('#fields tr')]
    .map((row) => row.getBoundingClientRect().top + scrollY));
  await b.show(pages.twoPlayers, '#replay=two.replay&frame=9&player=2');
  assert.equal((await b.texts('.after'))[0], 'LEFT+A+START');
  const before = await tops();
  await b.press('End');
  assert.equal((await b.texts('.after'))[0], '-');
  assert.deepEqual(await tops(), before);
});

// Links, the address, the list and the keyboard.
/* eslint-env node */
'use strict';

const assert = require('assert').strict;
const {it, DESKTOP, PHONE, outOfView} = require('./cases.js');
const {pages} = require('./pages.js');

it('a link to a replay that is gone says so', [DESKTOP, PHONE], async (b) => {
  await b.show(pages.many, '#replay=%3Cb%3Eold.replay&frame=3');
  assert.equal(await b.text('#lost, #name'), 'The link is to <b>old.replay, which is not in this ' +
      'report. This is its first replay.; 10.replay');
  assert.deepEqual(await b.run(outOfView, ['#lost']), []);
  await b.tap('#next');
  assert.equal(await b.text('#lost, #name'), '11.replay');
});

it('a link lands on its replay', [DESKTOP, PHONE], async (b) => {
  await b.show(pages.many, '#replay=40.replay');
  assert.equal(await b.text('#name'), '40.replay');
  assert.deepEqual(await b.run(outOfView, ['#name', '#stage', '#play']), []);
});

it('the list is whole, and a button leads back to it', [PHONE], async (b) => {
  await b.show(pages.many);
  assert.equal((await b.texts('nav button')).length, 33);
  assert(await b.run(() => document.querySelector('nav').scrollHeight <=
      document.querySelector('nav').clientHeight));
  await b.tap('nav button:last-child');
  await b.until(`() => (${outOfView})(['#name', '#list']).length === 0`);
  assert.equal(await b.text('#list'), 'List: 33 of 33');
  await b.tap('#list');
  assert.deepEqual(await b.run(outOfView, ['[aria-current]']), []);
});

it('Space plays after a click on any control', [DESKTOP, PHONE], async (b) => {
  await b.show(pages.retuned, '#replay=long.replay');
  for (const control of ['#forward', '#fields label', '#zoom-in', 'nav [aria-current]']) {
    await b.tap(control);
    const ticked = await b.text('input:checked + span');
    await b.press(' ');
    assert.equal(await b.text('#play'), 'Pause', control);
    await b.press(' ');
    assert.equal(await b.text('#play'), 'Play');
    assert.equal(await b.text('input:checked + span'), ticked);
  }
});

it('a reload keeps the ticked plots, even if there are none', [DESKTOP, PHONE], async (b) => {
  await b.show(pages.retuned);
  const tickAndReload = async (...rows) => {
    for (const row of rows) await b.tap(`#fields tr:nth-child(${row}) label`);
    await b.reload();
    return b.text('input:checked + span');
  };
  assert.equal(await tickAndReload(2, 3), 'x; vy');
  assert.equal(await tickAndReload(2, 5), '');
});

it('a few Tabs reach Play, however long the list is', [DESKTOP, PHONE], async (b) => {
  await b.show(pages.many);
  let tabs = 0;
  for (; tabs < 6 && await b.run(() => document.activeElement.id) !== 'play'; ++tabs) {
    await b.press('Tab');
  }
  assert(tabs < 6);
  assert.deepEqual(await b.texts('nav button:not([tabindex="-1"]) .name'), ['10.replay']);
});

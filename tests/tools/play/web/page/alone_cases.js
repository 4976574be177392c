// Play alone, on a server's page and on a static site.
/* eslint-env node */
'use strict';

const assert = require('assert').strict;
const fs = require('fs');
const {it, writeWalker, buttonsOf} = require('./cases.js');
const {BROWSERS_WITH_SOUND} = require('./player.js');

it('a static site plays from a sub-folder, and its replay verifies', async (scene, come) => {
  const url = await scene.publish('--game', writeWalker(scene));
  const player = await come();
  await player.visit(url);
  await player.reaches('playing');
  await player.holdUntil('Right', () => player.seesMotion());
  const replay = await player.saveReplay();

  // The ROM walks 1.5 pixels a tick, from 16.
  const rows = scene.trace(replay);
  const steps = rows.filter(({buttons}) => buttons === 'RIGHT').length;
  assert(steps >= 2);
  assert.equal(Number(rows[rows.length - 1].x), 16 + 1.5 * steps);
  scene.run('framelock', 'bless', replay);
  assert.match(scene.run('framelock', 'verify', replay), /1 passed/);

  await player.choose('Main menu');
  await player.sees('#home', /walker/);
  assert.doesNotMatch(await player.text('#home'), /Host|Join|Watch/);
  assert.deepEqual(await player.run(() => performance.getEntriesByType('resource')
    .map(({name}) => name).filter((name) => !name.startsWith(location.href))), []);
});

it('a take survives a closed tab, and a crash says why', async (scene, come) => {
  const url = await scene.publish('--game', writeWalker(scene));
  const first = await come();
  const second = await first.newTab();
  await first.visit(url);
  await first.reaches('playing');
  await first.holdUntil('Left', () => first.seesMotion(90));
  await first.closeTab();

  await second.visit(url);
  await second.reaches('playing');
  await second.press('Up');
  await second.sees('#message', /^The game has stopped walker.elf crashed .* Restart Save replay/);
  await second.choose('Main menu');
  await second.choose('Replays');
  await second.sees('#replay-list li', /Save; .*Save/);
  await second.click('#replay-list li:last-child button');
  assert(buttonsOf(scene.trace(await second.downloaded('.replay'))).includes('LEFT'));
});

it('the screen fills the window, in whole pixels if that loses little', async (scene, come) => {
  const player = await come();
  await player.visit(await scene.publish('--level', 'meadow'));
  await player.reaches('playing');
  for (const [size, expected] of [[[1000, 660], '20 10 960 640 pixelated'],
    [[900, 700], '0 50 900 600 auto']]) {
    await player.turn({size, pointer: 'mouse'});
    await player.until((wanted) => {
      const canvas = document.querySelector('#screens canvas');
      const {x, y, width, height} = canvas.getBoundingClientRect();
      return [x, y, width, height, getComputedStyle(canvas).imageRendering].join(' ') === wanted;
    }, expected);
  }
  await player.choose('Full screen');
  await player.until(() => document.fullscreenElement !== null);
});

it('sound starts with the first key, and mute is remembered', async (scene, come) => {
  const player = await come();
  await player.visit(await scene.publish('--level', 'meadow'));
  await player.reaches('playing');
  await player.press('x');
  await player.until(() => document.querySelector('#mute').dataset.bufferMs > 0);
  await player.choose('Mute');
  await player.reload();
  await player.until(() => document.querySelector('#mute').ariaPressed === 'true');
}, BROWSERS_WITH_SOUND);

it('a hidden tab pauses play alone', async (scene, come) => {
  const player = await come();
  await player.visit(await scene.publish('--game', writeWalker(scene)));
  await player.reaches('playing');
  const cover = await player.newTab('tab');
  await player.reaches('paused');
  await cover.closeTab();
  await player.choose('Resume');
  await player.holdUntil('Right', () => player.seesMotion());
}, ['chromium']);

it('a site plays in another site’s sandboxed frame', async (scene, come) => {
  const url = await scene.publish('--game', writeWalker(scene));
  scene.write('index.html', `<!DOCTYPE html><link rel="icon" href="data:,"><iframe src="${url}"
    width="720" height="480" allow="autoplay; fullscreen; gamepad"
    sandbox="allow-scripts allow-same-origin allow-downloads"></iframe>`);
  const outer = await come();
  await outer.visit(await scene.serveFiles());
  const {contexts: [{children: [{context}]}]} =
      await outer.send('browsingContext.getTree', {root: outer.context});
  const player = Object.assign(Object.create(outer), {context});
  await player.reaches('playing');
  await outer.click('iframe');
  await player.holdUntil('Right', () => player.seesMotion());
  assert.match(fs.readFileSync(await player.saveReplay(), 'utf8'), /RIGHT/);
});

it('a dropped ROM plays, and is kept until it is forgotten', async (scene, come) => {
  const player = await come();
  await player.visit(await scene.serve());
  await player.sees('#games', /framelock/);
  await player.drop('<img src=x>.gba', fs.readFileSync(scene.rom('walker-O2.gba')));
  await player.sees('#games', /<img src=x>\.gba/);
  await player.reload();
  await player.choose('<img src=x>');
  await player.choose('Play');
  await player.reaches('playing');
  await player.passTitle();
  await player.choose('Menu');
  assert.equal(await player.text('#menu-text'), '<img src=x>');
  await player.choose('Main menu');
  await player.choose('Forget <img src=x>.gba, and keep its saves');
  await player.sees('#games small', /^[^;]*$/);
}, ['firefox']);

// Saves. The walker counts his presses of Down in his save's first byte, which B reads.
/* eslint-env node */
'use strict';

const assert = require('assert').strict;
const fs = require('fs');
const {it, writeWalker} = require('./cases.js');

function saveWith(scene, first) {
  return scene.write(`${first}.sav`, Buffer.alloc(32768, 0xFF).fill(first, 0, 1));
}

// Returns the title and the first byte of each save that the open panel lists.
async function listedSaves(player, count) {
  await player.until((rows) => document.querySelectorAll('#save-list li').length === rows, count);
  const saves = [];
  for (const [index, title] of (await player.texts('#save-list bdi')).entries()) {
    await player.click(`#save-list li:nth-child(${index + 1}) button`);
    saves.push([title, fs.readFileSync(await player.downloaded('.sav'))[0]]);
  }
  return saves;
}

// A tap may last for several frames, so the count grows by one or more.
async function saveProgress(player) {
  await player.holdUntil('Right', async () => {
    await player.seesMotion();
    for (const key of ['z', 'Down']) {
      await player.press(key);
      await player.seesMotion();
    }
  });
}

it('a save is imported, grows, survives a reload and loses no other', async (scene, come) => {
  const player = await come();
  await player.visit(await scene.publish('--game', writeWalker(scene)));
  for (const label of ['Menu', 'Saves']) await player.choose(label);
  for (const first of [10, 100]) {
    await player.pick('Import a save…', saveWith(scene, first));
    await player.sees('#save-list', first === 10 ? /Current/ : /Replaced/);
  }
  await player.pick('Import a save…', scene.write('odd.sav', 'x'.repeat(1000)));
  await player.sees('#saves-error', /this file has 1000 bytes.* Nothing was changed/);
  for (const label of ['Back', 'Restart']) await player.choose(label);
  await player.reaches('playing');
  await saveProgress(player);
  // The replay starts from the imported save, which comes with it.
  assert.match(fs.readFileSync(await player.saveReplay(), 'utf8'), /^save .*\.sav$/m);
  await player.choose('Main menu');
  await player.sees('#home', /Play/);

  await player.reload();
  for (const label of ['Menu', 'Saves']) await player.choose(label);
  const [[title, count], ...others] = await listedSaves(player, 3);
  assert(title === 'Current save' && count > 100);
  assert.deepEqual(others, [['From before a later game', 100], ['Replaced by another save', 10]]);
});

it('two tabs keep each other’s progress, and say so', async (scene, come) => {
  const url = await scene.publish('--game', writeWalker(scene));
  const first = await come();
  const second = await first.newTab();
  for (const tab of [first, second]) {
    await tab.visit(url);
    await tab.reaches('playing');
  }
  await saveProgress(first);
  for (const label of ['Menu', 'Main menu', 'Saves']) await first.choose(label);
  await first.sees('#save-list', /^Current save/);
  await saveProgress(second);
  await second.sees('#toasts', /perhaps in another tab, so its progress is kept beside/);
  for (const label of ['Menu', 'Saves']) await second.choose(label);
  await second.sees('#save-list bdi', /^Current save; Played while the save changed$/);
});

it('a save goes to a room by consent, and a blank one never replaces it', async (scene, come) => {
  const url = await scene.serve();
  const [host, guest, watcher] = [await come(), await come(), await come()];
  for (const [player, first] of [[host, 10], [guest, 100]]) {
    await player.openRom(url, scene.rom('walker-O2.gba'));
    await player.choose('Saves');
    await player.pick('Import a save…', saveWith(scene, first));
    await player.sees('#save-list', /Current/);
    await player.choose('Back');
  }
  for (const label of ['Host a room', 'Share the ROM', 'Open the room']) await host.choose(label);
  await host.sees('#message', /your save is sent to them and to the server/);
  await host.choose('Play with my save');
  const invite = await host.invite();
  await host.reload();
  await host.reaches('lobby');
  await watcher.visit(`${invite}/watch`);
  await watcher.sees('#message', /^This room takes no watchers .* Ask them to share it/);
  await watcher.closeTab();

  await guest.visit(invite);
  await guest.choose('Play with a blank save');
  for (const player of [host, guest]) {
    await player.reaches('playing');
    await player.passTitle();
    await saveProgress(player);
  }
  await guest.sees('#toasts', /began with a blank save/);
  for (const player of [host, guest]) {
    for (const label of ['Menu', 'Leave', 'Saves']) await player.choose(label);
  }
  const [current, aside] = await listedSaves(guest, 2);
  assert.deepEqual([current, aside[0]], [['Current save', 100], 'Played from a blank save']);
  assert((await listedSaves(host, 2))[0][1] > 10);
});

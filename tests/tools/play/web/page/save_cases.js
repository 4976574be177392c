// Saves. The walker counts the frames of Down in his save's first byte, and leaves the rest alone.
/* eslint-env node */
'use strict';

const assert = require('assert').strict;
const fs = require('fs');
const {it, writeWalker} = require('./cases.js');

// The owner is one letter, which marks the save and all that grows from it.
function saveOf(scene, owner) {
  return scene.write(`${owner}.sav`, Buffer.alloc(32768, 0xFF).fill(`\0${owner}`, 0, 2));
}

// Exports each save that the open panel lists, and says whose it is and whether it has progress.
async function listedSaves(player, count) {
  await player.until((rows) => document.querySelectorAll('#save-list li').length === rows, count);
  const saves = [];
  for (const [index, title] of (await player.texts('#save-list bdi')).entries()) {
    await player.click(`#save-list li:nth-child(${index + 1}) button`);
    const [steps, mark] = fs.readFileSync(await player.downloaded('.sav'));
    const owner = mark === 0xFF ? 'blank' : String.fromCharCode(mark);
    saves.push(`${title}: ${owner}${steps > 0 ? ', played' : ''}`);
  }
  return saves;
}

function saveProgress(player) {
  return player.holdUntil('Down', () => player.holdUntil('Right', () => player.seesMotion()));
}

it('a save is imported, grows, survives a reload and loses no other', async (scene, come) => {
  const player = await come();
  await player.visit(await scene.publish('--game', writeWalker(scene)));
  for (const label of ['Menu', 'Saves']) await player.choose(label);
  for (const owner of ['a', 'b']) {
    await player.pick('Import a save…', saveOf(scene, owner));
    await player.sees('#save-list', owner === 'a' ? /Current/ : /Replaced/);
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
  assert.deepEqual(await listedSaves(player, 3),
    ['Current save: b, played', 'From before a later game: b', 'Replaced by another save: a']);
});

// Publishes a build of the walker, which differs from the others by its last byte.
function publishBuild(scene, folder, name, build) {
  scene.write(name, Buffer.concat([fs.readFileSync(scene.rom('walker-O2.gba')), Buffer.of(build)]));
  scene.run('framelock-gba', 'web', '-o', folder, '--game', name);
}

it('a new build is offered a copy of the save, and another game is not', async (scene, come) => {
  const origin = await scene.serveFiles();
  const player = await come();
  const open = (folder, name, build) => {
    publishBuild(scene, folder, name, build);
    return player.visit(`${origin}${folder}/?${build}`);
  };
  const showSaves = async () => {
    await player.reaches('playing');
    for (const label of ['Menu', 'Main menu', 'Saves']) await player.choose(label);
  };
  await open('one', 'walker.gba', 1);
  await showSaves();
  await player.pick('Import a save…', saveOf(scene, 'a'));
  await player.sees('#save-list', /Current/);

  // A host such as itch.io puts each build in a new folder.
  await open('two', 'walker.gba', 2);
  await player.choose('Continue from that save');
  await player.reaches('playing');
  await player.passTitle();
  await saveProgress(player);
  await showSaves();
  assert.deepEqual(await listedSaves(player, 3),
    ['Current save: a, played', 'From before a later game: a', 'From another version: a']);

  await open('two', 'walker-1.1.gba', 3);
  await player.choose('Start afresh');
  await showSaves();
  assert.deepEqual(await listedSaves(player, 1), ['From another version: a, played']);

  await open('three', 'another.gba', 4);
  await showSaves();
  await player.sees('#saves-text', /has no save/);
  assert.deepEqual(await listedSaves(player, 0), []);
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
}, ['chromium']);

it('a save goes to a room by consent, and a blank one never replaces it', async (scene, come) => {
  const url = await scene.serve();
  const [host, guest, watcher] = [await come(), await come(), await come()];
  for (const [player, owner] of [[host, 'h'], [guest, 'g']]) {
    await player.openRom(url, scene.rom('walker-O2.gba'));
    await player.choose('Saves');
    await player.pick('Import a save…', saveOf(scene, owner));
    await player.sees('#save-list', /Current/);
    await player.choose('Back');
  }
  const openRoom = async (...choices) => {
    for (const label of ['Host a room', 'Share the ROM', 'Open the room']) await host.choose(label);
    await host.sees('#message', /your save is sent to them and to the server/);
    for (const label of [...choices, 'Play with my save']) await host.choose(label);
    return host.invite();
  };
  await watcher.visit(`${await openRoom('Share my save with watchers too')}/watch`);
  await watcher.reaches('lobby');
  await host.choose('Leave');
  await watcher.sees('#message', /^The room has closed/);

  const invite = await openRoom();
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
  assert.deepEqual(await listedSaves(guest, 2),
    ['Current save: g', 'Played from a blank save: blank, played']);
  assert.deepEqual(await listedSaves(host, 2),
    ['Current save: h, played', 'From before a later game: h']);
}, ['chromium']);

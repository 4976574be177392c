// Bad input, and browsers that lack something.
/* eslint-env node */
'use strict';

const assert = require('assert').strict;
const fs = require('fs');
const {pathToFileURL} = require('url');
const {it, writeWalker} = require('./cases.js');

it('a file that is no ROM, or is too large, is refused', async (scene, come) => {
  const player = await come();
  await player.visit(await scene.serve());
  await player.pick('Open a ROM…', scene.write('notes.txt', 'Buy milk.\n'.repeat(100)));
  await player.sees('#home-error', /notes\.txt.*GBA/);

  fs.truncateSync(scene.write('huge.gba', ''), 33 << 20);
  await player.run(() => File.prototype.arrayBuffer = () => console.error('it was read'));
  await player.pick('Open a ROM…', scene.path('huge.gba'));
  await player.sees('#home-error', /^huge.gba is 33 MiB, and a GBA ROM is at most 32 MiB. Choose/);
  await player.choose('Play');
  await player.reaches('playing');
});

it('a wrong code says what to do, and a changed address is followed', async (scene, come) => {
  const url = await scene.serve();
  const player = await come();
  await player.visit(`${url}#7Q4M0XKD2RTA`);
  await player.sees('#message', /^There is no such room .* ask the host for a new invite/);
  await player.run(() => location.hash = 'oops');
  await player.sees('#message', /oops.*a code is 12 letters and digits/);
  await player.choose('Main menu');
  await player.choose('Join');
  await player.sees('#home-error', /^Type the room’s code/);
  assert.equal(await player.run(() => location.href), url);
});

it('the page says when its server is silent, shuts down or is not there', async (scene, come) => {
  const player = await come();
  await player.visit(await scene.serve());
  await player.host();
  scene.server.kill('SIGSTOP');
  await player.sees('#lobby-title', /^Reconnecting…$/);
  scene.server.kill('SIGCONT');
  await player.sees('#lobby-title', /^Waiting for 1 more player$/);
  scene.server.kill();
  await player.sees('#message', /^The server has shut down/);
  await scene.server.succeeds();
  await player.choose('Try again');
  await player.sees('#message', /^The server does not answer .* try again/);
}, ['firefox']);

it('a browser that lacks something is told what', async (scene, come) => {
  const url = await scene.publish('--game', writeWalker(scene));
  const player = await come();
  for (const [lack, what] of [
    [() => window.Worker = class { terminate() {} }, 'module workers'],
    [() => WebAssembly.validate = () => false, 'WebAssembly with exceptions'],
    [() => delete window.WebAssembly, 'WebAssembly'],
  ]) {
    await player.prepare(lack);
    await player.visit(url);
    await player.sees('#message', RegExp(`cannot run the game It lacks ${what},.* Open this page`));
  }

  await player.visit(pathToFileURL(scene.path('games/mine/index.html')));
  await player.sees('#message', /^This page needs a web server/);

  scene.write('index.html', `<!DOCTYPE html><link rel="icon" href="data:,">
    <iframe sandbox="allow-same-origin" src="${url}"></iframe>`);
  await player.visit(new URL('/', url));
  assert.match(await player.run(() => frames[0].document.body.innerText), /needs JavaScript/);
  // The browser logs the script that it blocked.
  player.errors.length = 0;
});

it('with no AudioWorklet and no storage, play goes on with a warning', async (scene, come) => {
  const player = await come();
  await player.prepare(() => {
    delete BaseAudioContext.prototype.audioWorklet;
    for (const name of ['indexedDB', 'localStorage', 'sessionStorage']) {
      Object.defineProperty(window, name,
        {get() { throw new DOMException('denied', 'SecurityError'); }});
    }
  });
  await player.visit(await scene.publish('--game', writeWalker(scene)));
  await player.reaches('playing');
  await player.press('Down');
  await player.sees('#toasts', /no sound, because this browser lacks AudioWorklet/);
  await player.sees('#toasts', /storage is off, so your progress lasts only until you close/);
  await player.sees('#toasts', /storage is off, so replays last only/);
  await player.holdUntil('Right', () => player.seesMotion());
  for (const label of ['Menu', 'Saves', 'Export']) await player.choose(label);
  assert(fs.readFileSync(await player.downloaded('.sav'))[0] < 0xFF);
});

it('a full storage loses only what it says', async (scene, come) => {
  const player = await come();
  await player.prepare(() => {
    IDBObjectStore.prototype.put = () => { throw new DOMException('full', 'QuotaExceededError'); };
  });
  await player.openRom(await scene.serve(), scene.rom('walker-O2.gba'));
  await player.sees('#toasts', /storage is full, so the ROM is not kept/);
  await player.choose('Play');
  await player.reaches('playing');
});

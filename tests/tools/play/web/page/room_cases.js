// Rooms of browsers, windows and watchers.
/* eslint-env node */
'use strict';

const assert = require('assert').strict;
const fs = require('fs');
const {it, writeLink, buttonsOf} = require('./cases.js');
const {Player, PHONE} = require('./player.js');

const [RIGHT, UP] = ['16', '64'];

function matchIn(scene) {
  return scene.path(`matches/${fs.readdirSync(scene.path('matches')).sort()[0]}`);
}

it('a browser plays a window’s shared ROM over https, and is heard', async (scene, come) => {
  await scene.serve();
  const game = writeLink(scene);
  scene.write('long.replay', 'game link.toml\nplayers 2\n7200 RIGHT | -\n');
  const {invite} = await scene.host('--game', game, '--inputs', 'long.replay', '--share-rom');
  const player = await come();
  await player.visit(invite);
  await player.reaches('playing');
  await player.holdUntil('Up', () => player.seesMotion(30));
  await player.sees('#ping', /^ping \d+ ms$/);
  await player.seesMotion(30);

  const heard = scene.trace(await player.saveReplay()).filter((row) => row.player === '1');
  assert(heard.some(({first, second}) => first === RIGHT && second === UP));
  await player.sees('#menu-seats', /^Player 1 In a window .* Player 2 You/);
});

it('a window joins a browser’s race, by the code in its QR code', async (scene, come) => {
  const url = await scene.serve('--public-url', 'https://play.example.org/');
  const player = await come();
  await player.visit(url);
  const invite = await player.host();
  await player.until(() => document.querySelector('#qr-code').width < 100);
  await player.screenshot(scene.path('lobby.png'));
  assert.equal(scene.run('/usr/bin/zbarimg', '--quiet', '--raw', '--nodbus', 'lobby.png').trim(),
    invite);
  const [page, code] = invite.split('#');
  assert.equal(page, 'https://play.example.org/');

  const window = scene.start('framelock-gba', 'join', scene.address, code, '--inputs',
    scene.race('60 - | RIGHT'));
  await player.reaches('playing');
  assert.match(await window.succeeds(), /the server confirmed 60 of 60 frames/);
  assert.deepEqual(buttonsOf(scene.trace(await player.saveReplay()), '2')[0], 'RIGHT');
});

it('Chromium and Firefox race, and a phone watches the full room', async (scene, come) => {
  const other = await Player.start('chromium', scene.folder);
  scene.cleanUps.push(() => other.close());
  const [host, guest] = [await come(), await other.newPlayer(scene)];
  await host.visit(await scene.serve());
  const invite = await host.host();
  await host.choose('Your name');
  await host.press(...'<b>Al</b>', 'Enter');
  await host.sees('#lobby-seats', /^<b>Al<\/b> You/);
  await guest.visit(invite);
  for (const player of [host, guest]) await player.reaches('playing');

  const watcher = await come(PHONE);
  await watcher.visit(invite);
  await watcher.sees('#message', /^The room is full/);
  await watcher.choose('Watch');
  await watcher.sees('figcaption', /^<b>Al<\/b>; Player 2$/);
  await watcher.reaches('playing');
  await watcher.seesMotion();
  await guest.choose('Menu');
  await guest.sees('#menu', /1 watcher <b>Al<\/b> In a browser/);
  await guest.choose('Leave');
  await host.sees('#toasts', /left/);
  assert.deepEqual(other.faults(), []);
}, ['firefox']);

it('a watcher whom the server dropped for its silence watches on', async (scene, come) => {
  await scene.serve();
  const race = scene.race('7200 RIGHT | -');
  const code = (await scene.host('--inputs', race)).invite.split('#')[1];
  const {url, mute} = await scene.forward();
  const watcher = await come();
  await watcher.visit(`${url}#${code}/watch`);
  await watcher.reaches('lobby');
  await mute();
  scene.start('framelock-gba', 'join', scene.address, code, '--inputs', race);
  await watcher.reaches('playing');
}, ['chromium']);

// Returns a host and a guest who play the link ROM, with their ports open.
async function linkUp(scene, come) {
  const [host, guest] = [await come(), await come()];
  await host.openRom(await scene.serve(), scene.rom('link.gba'));
  const invite = await host.host('Share the ROM');
  await guest.visit(invite);
  for (const player of [host, guest]) {
    await player.reaches('playing');
    await player.setKey('keyDown', 'z');
  }
  await host.seesMotion();
  for (const player of [host, guest]) await player.setKey('keyUp', 'z');
  await guest.seesMotion();
  return {host, guest, invite};
}

it('a reload in mid-game takes the seat again, and a rematch follows', async (scene, come) => {
  const {host, guest} = await linkUp(scene, come);
  await guest.holdUntil('Left', () => guest.seesMotion(10));
  for (const player of [guest, host]) {
    await player.reload();
    await player.reaches('playing');
    await player.seesMotion();
  }
  await guest.holdUntil('Up', () => guest.seesMotion(10));
  await guest.seesMotion(30);
  assert.deepEqual(buttonsOf(scene.trace(await guest.saveReplay()), '2')
    .filter((buttons) => buttons !== '-'), ['B', 'LEFT', 'UP']);

  await guest.choose('Rematch');
  await guest.sees('#lobby-title', /^Waiting for the others to finish$/);
  await host.press('r');
  await guest.reaches('playing');
  scene.run('framelock', 'import', matchIn(scene), '--game', 'link.gba', '-o', 'match.replay');
});

it('a hidden tab lets go of its buttons, and stalls nobody', async (scene, come) => {
  const {host, guest} = await linkUp(scene, come);
  await guest.setKey('keyDown', 'Left');
  await guest.seesMotion();
  await guest.newTab('tab');
  await guest.until(() => document.hidden);
  // A player runs only a few frames ahead of one who has stopped.
  await host.seesMotion(60);
  assert.deepEqual(buttonsOf(scene.trace(await host.saveReplay()), '2').slice(-2), ['LEFT', '-']);
});

it('a duplicated tab asks before it takes the seat, and a closed one is waited for',
  async (scene, come) => {
    const {host, guest, invite} = await linkUp(scene, come);
    const kept = await guest.run(() => Object.entries(sessionStorage));
    const copy = await guest.newTab();
    await copy.prepare(`() => location.protocol === 'http:' &&
      ${JSON.stringify(kept)}.forEach((each) => sessionStorage.setItem(...each))`);
    await copy.visit(invite);
    await copy.sees('#message', /^Your seat is open in another tab/);
    await guest.seesMotion();
    await copy.choose('Move the seat here');
    await guest.sees('#message', /^Your seat has moved/);
    await copy.reaches('playing');
    await copy.closeTab();
    await host.sees('#banner', /^Waiting for Player 2/);
  }, ['firefox']);

it('a guest brings their own copy of an unshared ROM, once', async (scene, come) => {
  const [host, guest] = [await come(), await come()];
  const url = await scene.serve();
  await host.openRom(url, scene.rom('link.gba'));
  const invite = await host.host('3');
  await host.reload();
  await host.sees('#lobby-title', /^Waiting for 2 more players$/);

  await guest.visit(url);
  await guest.choose('Invited by a friend?');
  await guest.press(...invite, 'Enter');
  await guest.sees('#message', /^Bring your own copy This room plays link.gba/);
  await guest.pick('Choose the ROM…', scene.rom('walker-O2.gba'));
  await guest.sees('#message .error', /not the same ROM/);
  await guest.pick('Choose the ROM…', scene.rom('link.gba', 'my copy.gba'));
  await guest.sees('#lobby-title', /^Waiting for 1 more player$/);
  await guest.reload();
  await guest.sees('#lobby-seats', /^Player 1 In a browser .* Player 2 You .* Free seat$/);
  await guest.choose('Watch instead');
  await host.sees('#lobby', /^Waiting for 2 more players link · 1 watcher/);
});

it('a static site links its players and a watcher through a server', async (scene, come) => {
  await scene.serve();
  const url = await scene.publish('--game', writeLink(scene), '--server', scene.address);
  const [host, guest] = [await come(), await come()];
  await host.visit(url);
  for (const label of ['Menu', 'Main menu']) await host.choose(label);
  const invite = await host.host('Share the ROM');
  assert(invite.startsWith(`${url}#`));
  await guest.visit(invite);
  await guest.reaches('playing');
  await guest.seesMotion();

  const watcher = await guest.newTab();
  await watcher.visit(`${invite}/watch`);
  await watcher.sees('figcaption', /^Player 1; Player 2$/);
  await watcher.seesMotion();
}, ['chromium']);

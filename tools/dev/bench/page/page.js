// This measures the page in Chromium and Firefox. Its argument is a folder to work in.
/* eslint-env node */
'use strict';

const {once} = require('events');
const fs = require('fs');
const http = require('http');
const {buffer} = require('stream/consumers');
const {setTimeout: sleep} = require('timers/promises');
const {Player, BROWSERS_WITH_SOUND} = require('../../../../tests/tools/play/web/page/player.js');
const {Scene} = require('../../../../tests/tools/play/web/page/programs.js');
const {BROWSERS} = require('../../../../tests/tools/verify/report/html/browser.js');

const VISITS = 5;
const LISTENING_SECONDS = 30;

const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

// Returns the bytes that the server sends for a file, as they travel.
async function sentBytes(url) {
  const [response] = await once(http.get(url, {headers: {'Accept-Encoding': 'gzip'}}), 'response');
  if (response.statusCode !== 200) throw new Error(`${url}: ${response.statusCode}`);
  return (await buffer(response)).length;
}

async function measureSize(scene) {
  scene.run('framelock-gba', 'web', '-o', 'site');
  const names = fs.readdirSync(scene.path('site')).filter((name) => name !== 'game.bin');
  const url = await scene.serve();
  let total = 0;
  for (const name of names) total += await sentBytes(url + name);
  const inModule = await sentBytes(`${url}framelock.wasm`);
  return `${names.length} files, as the server compresses them: ${(total / 1000).toFixed(0)} KB, ` +
      `of which the module is ${(inModule / 1000).toFixed(0)} (the aim is under 500)`;
}

function noteLobbyTime() {
  new MutationObserver(() => {
    if (!window.lobbyMs && document.querySelector('#lobby:not([hidden])')) {
      window.lobbyMs = performance.now();
    }
  }).observe(document, {subtree: true, attributes: true});
}

// Each guest has a new profile, with nothing in its cache.
async function measureInvite(browser, scene) {
  await scene.serve();
  const times = [];
  for (let visit = 0; visit < VISITS; ++visit) {
    const {invite} = await scene.host('--inputs', scene.race('1 - | - | -'));
    const guest = await browser.newPlayer(scene);
    await guest.prepare(noteLobbyTime);
    await guest.visit(invite);
    await guest.reaches('lobby');
    times.push(await guest.run(() =>
      [window.lobbyMs, performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd]));
    await guest.closeTab();
  }
  const [lobby, bare] = [0, 1].map((which) => median(times.map((both) => both[which])) / 1000);
  return `from an invite to the lobby in ${lobby.toFixed(2)} s (the aim is under 2, and the bare ` +
      `document takes ${bare.toFixed(2)})`;
}

async function listen(player, where) {
  const figures = () => player.run(() => ({...document.querySelector('#mute').dataset}));
  await player.reaches('playing');
  await player.press('x');
  await player.until(() => document.querySelector('#mute').dataset.bufferMs > 0);
  await sleep(LISTENING_SECONDS * 1000);
  const {underruns, bufferMs} = await figures();
  await player.closeTab();
  return `${where}, ${underruns} underruns in ${LISTENING_SECONDS} s with a buffer of ` +
      `${bufferMs} ms (a window's is 30 to 120)`;
}

async function measureSoundAlone(browser, scene) {
  const player = await browser.newPlayer(scene);
  await player.visit(await scene.publish('--level', 'meadow'));
  return listen(player, 'alone');
}

async function measureSoundInRoom(browser, scene) {
  await scene.serve();
  const {invite} = await scene.host('--inputs', scene.race('7200 - | -'));
  const player = await browser.newPlayer(scene);
  await player.visit(invite);
  return listen(player, 'against a window');
}

async function main(folder) {
  const inScene = (measure) => {
    const scene = new Scene(folder);
    return measure(scene).finally(() => scene.end());
  };
  console.log(await inScene(measureSize));
  for (const name of BROWSERS) {
    const browser = await Player.start(name, folder);
    const sound = BROWSERS_WITH_SOUND.includes(name) ? [measureSoundAlone, measureSoundInRoom] : [];
    for (const measure of [measureInvite, ...sound]) {
      console.log(`${name}: ${await inScene((scene) => measure(browser, scene))}`);
    }
    await browser.close();
  }
}

main(process.argv[2]);

// Today's page, with what an earlier one left in the browser and on its site.
/* eslint-env node */
'use strict';

const assert = require('assert').strict;
const fs = require('fs');
const test = require('node:test');
const {Player} = require('../tools/play/web/page/player.js');
const {Scene} = require('../tools/play/web/page/programs.js');

const read = (name) => fs.readFileSync(`tests/frozen/v3/${name}`);

// The sample was copied from a browser that had played hopper.gba. Its bytes are in base64.
const STORAGE = JSON.parse(read('page/storage.json'));

// This runs in the browser.
async function restore({localStorage: settings, indexedDB: {name, version, stores}}) {
  const revive = (key, value) => typeof value.Uint8Array === 'string' ?
    Uint8Array.from(atob(value.Uint8Array), (letter) => letter.charCodeAt(0)) : value;
  Object.assign(localStorage, settings);
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    for (const [storeName, values] of Object.entries(JSON.parse(JSON.stringify(stores), revive))) {
      const store = request.result.createObjectStore(storeName);
      for (const [key, value] of Object.entries(values)) store.put(value, key);
    }
  };
  await new Promise((resolve) => request.onsuccess = resolve);
  request.result.close();
}

// Any file of the page gives a script its origin.
async function visitWith(player, url, storage) {
  await player.visit(`${url}icon.svg`);
  await player.run(restore, storage);
  await player.visit(url);
}

async function publishFrozenSite(scene) {
  const url = await scene.publish();
  for (const name of ['site.json', 'game.bin']) {
    scene.write(`games/mine/${name}`, read(`rom_site/${name}`));
  }
  return url;
}

const CASES = {
  async 'version 1 storage keeps its ROM, saves, take and settings'(scene, player) {
    await visitWith(player, await scene.serve(), STORAGE);
    await player.choose('hopper');
    await player.choose('Saves');
    await player.sees('#save-list bdi', /^Current save; Replaced by another save$/);
    for (const [index, start] of ['newer', 'older'].entries()) {
      await player.click(`#save-list li:nth-child(${index + 1}) button`);
      assert.equal(fs.readFileSync(await player.downloaded('.sav'), 'latin1'),
        start.padEnd(512, '\xFF'));
    }

    for (const label of ['Back', 'Replays', 'Save']) await player.choose(label);
    const replay = await player.downloaded('.replay', 2);
    const rom = STORAGE.indexedDB.stores.values['roms/fnv1a:ea641fc2'].Uint8Array;
    scene.write('hopper.gba', Buffer.from(rom, 'base64'));
    const rows = scene.trace(replay);
    assert.equal(rows.length, 97);
    assert.equal(rows.filter(({buttons}) => buttons === 'RIGHT+START').length, 43);

    for (const label of ['Back', 'Controls']) await player.choose(label);
    await player.sees('#bindings', /Right Right A K B Z/);
    for (const label of ['Back', 'Host a room']) await player.choose(label);
    await player.sees('#host-name', /^Zoë$/);
    for (const label of ['Back', 'Play']) await player.choose(label);
    await player.reaches('playing');
    await player.passTitle();
    await player.choose('Menu');
    await player.sees('#menu-text', /^hopper$/);
    await player.sees('#volume', /^0.35$/);
    assert.equal(await player.run(() => document.querySelector('#mute').ariaPressed), 'true');
  },

  async 'a version 1 site plays its game, and offers its server'(scene, player) {
    await player.visit(await publishFrozenSite(scene));
    await player.reaches('playing');
    await player.holdUntil('Right', () => player.seesMotion());
    assert.match(fs.readFileSync(await player.saveReplay(), 'utf8'),
      /^game duet.toml$[^]*^key drift = 9$/m);
    await player.choose('Main menu');
    await player.sees('#home', /hopper .* Host a room/);
  },

  async 'a site.json of a later version is refused as such'(scene, player) {
    const url = await publishFrozenSite(scene);
    scene.write('games/mine/site.json', '{"version": 99}');
    await player.visit(url);
    await player.sees('#message', /site.json is version 99, and this page reads up to 1/);
  },

  async 'storage of a later version is named, and play goes on'(scene, player) {
    await visitWith(player, await publishFrozenSite(scene),
      {...STORAGE, indexedDB: {...STORAGE.indexedDB, version: 99}});
    await player.sees('#toasts', /storage is from a newer framelock page/);
    await player.holdUntil('Right', () => player.seesMotion());
  },
};

test('chromium', async (context) => {
  const browser = await Player.start('chromium', process.env.TEST_TMPDIR);
  for (const [name, steps] of Object.entries(CASES)) {
    await context.test(name, async () => {
      const scene = new Scene(process.env.TEST_TMPDIR);
      try {
        await steps(scene, await browser.newPlayer(scene));
      } finally {
        await scene.end();
      }
    });
  }
  await browser.close();
});

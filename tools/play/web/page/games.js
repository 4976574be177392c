// Games come from the site, from the player's disk, or from those that the browser has kept.

import {readFile} from './files.js';
import {step} from './flow.js';
import {call, limits} from './remote_core.js';
import {fetchFile, site} from './site.js';
import {RecentList} from './storage.js';

/** @typedef {{id: string, title: string, fileName: string}} KeptRom */

const MOST_ROMS = 4;

/** @type {RecentList<KeptRom, Uint8Array>} */
export const roms =
    new RecentList('roms', MOST_ROMS, 'the ROM is not kept, and a reload will need it again.');

/** @type {Promise<ArrayBuffer> | null} */
let siteGame = null;
let siteGameId = '';

/** Opens the game that the site was made for, or else framelock's own. */
export async function openMainGame() {
  if (!site.game) return call('openOwnGame');
  siteGame = siteGame || fetchFile(site.game);
  const game = await call('openSiteGame', new Uint8Array(await step(siteGame)));
  siteGameId = game.id;
  return game;
}

/**
 * Returns the site's folder if the site was made for this game, and otherwise null.
 * @param {GameInfo} game
 */
export function siteFolderOf({id}) {
  return id === siteGameId ? new URL('.', location.href).pathname : null;
}

/** @param {File} file */
export function readRom(file) {
  return step(readFile(file, 'ROM', limits.maxRomBytes));
}

/**
 * @param {GameInfo} game
 * @param {string} fileName
 * @param {Uint8Array} bytes
 */
export function keepRom({id, title}, fileName, bytes) {
  return step(roms.put({id, title, fileName}, bytes));
}

/** @param {File} file */
export async function openRomFile(file) {
  const bytes = await readRom(file);
  const game = await call('openRom', file.name, bytes);
  await keepRom(game, file.name, bytes);
  return game;
}

/** @param {KeptRom} rom */
export async function openKeptRom({id, fileName}) {
  const bytes = await step(roms.get(id));
  if (!bytes) throw new Error(`This browser no longer has ${fileName}. Open it again.`);
  return call('openRom', fileName, bytes);
}

/**
 * Returns a ROM if the page has it without asking anyone.
 * @param {string} id
 */
export async function findRom(id) {
  if (site.game && (await openMainGame()).id === id) return call('romBytes');
  return step(roms.get(id));
}

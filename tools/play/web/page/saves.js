// Each ROM has a current save, which its games start from. A save that would be lost is set aside.

import {siteFolderOf} from './games.js';
import {load, loadAll, update} from './storage.js';
import {warn} from './toasts.js';

/**
 * @typedef {object} Save
 * @property {string} revision It differs for every write.
 * @property {string} writer This is the id of the SaveWriter that wrote it last.
 * @property {number} time
 * @property {Uint8Array} bytes
 * @property {keyof typeof REASONS} [reason] It says why the save is not the current one.
 */

/** @typedef {{current: Save | null, others: Save[]}} Saves */

/**
 * This is kept beside a ROM's saves, since its id changes with each build.
 * @typedef {{id: string, title: string, siteFolder: string | null}} Label
 */

export const REASONS = {
  backup: 'From before a later game',
  replaced: 'Replaced by another save',
  rematch: 'From earlier in a room',
  blank: 'Played from a blank save',
  conflict: 'Played while the save changed',
  version: 'From another version',
};

// Only backups are ever dropped. The player deletes the rest.
const MOST_BACKUPS = 3;
const LOSS = 'your progress lasts only until you close this tab. Export it under Saves.';

/**
 * What the browser would not keep lasts as long as the tab.
 * @type {Map<string, Saves>}
 */
const unkept = new Map();

function randomId() {
  return crypto.getRandomValues(new Uint32Array(2)).join('-');
}

/**
 * @param {GameInfo} game
 * @returns {Promise<Saves>}
 */
export async function loadSaves({id}) {
  const kept = await load(`saves/${id}`);
  return unkept.get(id) || kept || {current: null, others: []};
}

/**
 * Returns the current saves of the ROMs that may be other builds of this game, newest first. One
 * origin can hold many games, as itch.io's does, and gives each build a new folder. So a match is
 * only a guess: the player decides, and gets a copy.
 * @param {GameInfo} game
 * @returns {Promise<Save[]>}
 */
export async function savesOfOtherVersions(game) {
  const folder = siteFolderOf(game);
  /** @param {Label} label */
  const isRelated = ({id, title, siteFolder}) =>
    id !== game.id && (title === game.title || (folder !== null && siteFolder === folder));
  /** @type {(Saves & {label?: Label})[]} */
  const all = await loadAll('saves/');
  return all.flatMap(({label, current}) => label && current && isRelated(label) ? [current] : [])
    .sort((one, other) => other.time - one.time)
    .map((save) => ({...save, reason: 'version'}));
}

/**
 * @param {GameInfo} game
 * @param {(saves: Saves) => Saves} change
 */
async function changeSaves(game, change) {
  /** @type {Label} */
  const label = {id: game.id, title: game.title, siteFolder: siteFolderOf(game)};
  const isKept = await update(`saves/${game.id}`,
    (/** @type {Saves} */ saves = {current: null, others: []}) => ({...change(saves), label}),
    LOSS);
  if (isKept) unkept.delete(game.id);
  else unkept.set(game.id, change(await loadSaves(game)));
}

/**
 * @param {Saves} saves
 * @param {Save} save
 * @param {keyof typeof REASONS} reason The current save is set aside for this.
 * @returns {Saves}
 */
function withCurrent({current, others}, save, reason) {
  const all = current ? [{...current, reason}, ...others] : others;
  const dropped = all.filter((other) => other.reason === 'backup').slice(MOST_BACKUPS);
  return {current: save, others: all.filter((other) => !dropped.includes(other))};
}

/**
 * @param {Saves} saves
 * @param {string} revision
 * @returns {Saves}
 */
function without({current, others}, revision) {
  return {current, others: others.filter((other) => other.revision !== revision)};
}

/**
 * @param {GameInfo} game
 * @param {Uint8Array} bytes
 * @param {string} revision This names the save among the others, if it is one of them.
 */
export function makeCurrent(game, bytes, revision = '') {
  const save = {revision: randomId(), writer: '', time: Date.now(), bytes};
  return changeSaves(game, (saves) => withCurrent(without(saves, revision), save, 'replaced'));
}

/**
 * @param {GameInfo} game
 * @param {string} revision
 */
export function deleteSave(game, revision) {
  return changeSaves(game, (saves) => without(saves, revision));
}

/**
 * This is all that a SaveWriter needs to go on after a reload.
 * @typedef {object} SaveOrigin
 * @property {string} writer
 * @property {string | null} revision It is that of the save that play began with, if any.
 * @property {boolean} isBlank The player has a save, and chose to play without it.
 */

/**
 * @param {Save | null} save
 * @returns {SaveOrigin}
 */
export function originOf(save, isBlank = false) {
  return {writer: randomId(), revision: save && !isBlank ? save.revision : null, isBlank};
}

/** This keeps the progress of one session. It replaces only a save that the session grew from. */
export class SaveWriter {
  /**
   * @param {GameInfo} game
   * @param {SaveOrigin} origin
   */
  constructor(game, origin) {
    this.game = game;
    this.origin = origin;
    this.isRematch = false;
    this.hasWarned = false;
  }

  /** Each of a room's games starts from the same save, so the last one's must be set aside. */
  beginRoomGame() {
    this.isRematch = true;
  }

  /** @param {Uint8Array} bytes */
  async write(bytes) {
    const {writer, revision, isBlank} = this.origin;
    const save = {revision: randomId(), writer, time: Date.now(), bytes};
    const isRematch = this.isRematch;
    this.isRematch = false;
    let isAside = false;
    await changeSaves(this.game, (saves) => {
      const {current, others} = saves;
      if (current && current.writer === writer) {
        return isRematch ? withCurrent(saves, save, 'rematch') : {current: save, others};
      }
      if (!current || current.revision === revision) return withCurrent(saves, save, 'backup');
      isAside = true;
      const reason = isBlank ? 'blank' : 'conflict';
      const last = others.find((other) => other.writer === writer && other.reason === reason);
      const rest = last && !isRematch ? without(saves, last.revision).others : others;
      return {current, others: [{...save, reason}, ...rest]};
    });
    if (!isAside || this.hasWarned) return;
    this.hasWarned = true;
    warn(`${isBlank ? 'This game began with a blank save' :
      'The save has changed since this game began, perhaps in another tab'}, so its progress ` +
      'is kept beside your current save. Choose between them under Saves.');
  }
}

// Each ROM has a current save, which its games start from. A save that would be lost is set aside.

import {load, update} from './storage.js';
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

export const REASONS = {
  backup: 'From before a later game',
  replaced: 'Replaced by another save',
  rematch: 'From earlier in a room',
  blank: 'Played from a blank save',
  conflict: 'Played while the save changed',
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
 * @param {string} gameId
 * @returns {Promise<Saves>}
 */
export async function loadSaves(gameId) {
  const kept = await load(`saves/${gameId}`);
  return unkept.get(gameId) || kept || {current: null, others: []};
}

/**
 * @param {string} gameId
 * @param {(saves: Saves) => Saves} change
 */
async function changeSaves(gameId, change) {
  const isKept = await update(`saves/${gameId}`,
    (/** @type {Saves} */ saves = {current: null, others: []}) => change(saves), LOSS);
  if (isKept) unkept.delete(gameId);
  else unkept.set(gameId, change(await loadSaves(gameId)));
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
 * @param {string} gameId
 * @param {Uint8Array} bytes
 * @param {string} revision This names the save among the others, if it is one of them.
 */
export function makeCurrent(gameId, bytes, revision = '') {
  const save = {revision: randomId(), writer: '', time: Date.now(), bytes};
  return changeSaves(gameId, (saves) => withCurrent(without(saves, revision), save, 'replaced'));
}

/**
 * @param {string} gameId
 * @param {string} revision
 */
export function deleteSave(gameId, revision) {
  return changeSaves(gameId, (saves) => without(saves, revision));
}

/**
 * This is all that a SaveWriter needs to go on after a reload.
 * @typedef {object} SaveOrigin
 * @property {string} writer
 * @property {string | null} revision It is that of the save that play began with, if any.
 */

/**
 * @param {Save | null} save
 * @returns {SaveOrigin}
 */
export function originOf(save) {
  return {writer: randomId(), revision: save && save.revision};
}

/** This keeps the progress of one session. It replaces only a save that the session grew from. */
export class SaveWriter {
  /**
   * @param {string} gameId
   * @param {SaveOrigin} origin
   */
  constructor(gameId, origin) {
    this.gameId = gameId;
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
    const {writer, revision} = this.origin;
    const save = {revision: randomId(), writer, time: Date.now(), bytes};
    const isRematch = this.isRematch;
    this.isRematch = false;
    let isAside = false;
    await changeSaves(this.gameId, (saves) => {
      const {current, others} = saves;
      if (current && current.writer === writer) {
        return isRematch ? withCurrent(saves, save, 'rematch') : {current: save, others};
      }
      if (!current || current.revision === revision) return withCurrent(saves, save, 'backup');
      isAside = true;
      const reason = revision === null ? 'blank' : 'conflict';
      const last = others.find((other) => other.writer === writer && other.reason === reason);
      const rest = last && !isRematch ? without(saves, last.revision).others : others;
      return {current, others: [{...save, reason}, ...rest]};
    });
    if (!isAside || this.hasWarned) return;
    this.hasWarned = true;
    warn(`${revision === null ? 'This game began with a blank save' :
      'The save has changed since this game began, perhaps in another tab'}, so its progress ` +
      'is kept beside your current save. Choose between them under Saves.');
  }
}

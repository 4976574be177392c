// One game is open at a time, and is played alone or in a room.

import {makeButton, setMode} from './dom.js';
import {explain} from './failures.js';
import {sleep, startFlow, step} from './flow.js';
import {describeKeys} from './keyboard.js';
import {ask, lockPanel, setBasePanel} from './panels.js';
import {call, on, status, until} from './remote_core.js';
import {forgetLastTake, hasTake, saveReplay} from './replays.js';
import {loadSaves, makeCurrent, originOf, savesOfOtherVersions, SaveWriter} from './saves.js';
import {forgetSeat, ownSeat} from './seat.js';
import {tell} from './toasts.js';
import {describeError, describeTime} from './words.js';

// A server that cannot be told in this time frees the seat by itself.
const LEAVING_MS = 1000;

/** @type {GameInfo} */
export let game;
/** @type {SaveWriter} */
export let saveWriter;

let hasToldKeys = false;
/** @type {Set<string>} These are the ids of the games for which `offerEarlierSave` has asked. */
const asked = new Set();

/** @param {GameInfo} opened */
export function setGame(opened) {
  game = opened;
  setMode('has-rom', game.isRom);
  document.title = game.title;
}

/** @param {import('./saves.js').SaveOrigin} origin */
export function keepProgress(origin) {
  saveWriter = new SaveWriter(game, origin);
}

async function offerEarlierSave() {
  const [save] = await step(savesOfOtherVersions(game));
  if (!save || asked.has(game.id)) return;
  const choice = await ask('Continue from an earlier save?',
    `This version of ${game.title} has no save yet. This browser has one from ` +
      `${describeTime(save.time)}, made by a game with the same name or address. If that was ` +
      'an earlier version, you can go on with a copy. Either way it stays under Saves.',
    {copy: 'Continue from that save', afresh: 'Start afresh'});
  asked.add(game.id);
  if (choice === 'copy') await step(makeCurrent(game, save.bytes));
}

/** Returns the save that the open game starts from, if it has one. */
export async function currentSave() {
  if (!game.isRom) return null;
  const loadCurrent = async () => (await step(loadSaves(game))).current;
  if (!await loadCurrent()) await offerEarlierSave();
  return loadCurrent();
}

async function endSession() {
  if (ownSeat && status.phase !== 'over' && status.phase !== 'idle') {
    const deadline = sleep(LEAVING_MS);
    await Promise.race([until(({phase}) => phase !== 'connecting'), deadline]);
    await call('request', 'quit');
    await Promise.race([until(({phase}) => phase === 'over'), deadline]);
    forgetSeat();
  }
  await call('stop');
  forgetLastTake();
}

/**
 * Ends whatever the player was doing, and leads them elsewhere.
 * @param {() => Promise<unknown>} flow
 */
export function go(flow) {
  lockPanel();
  startFlow(async () => {
    try {
      await endSession();
      await flow();
    } catch (error) {
      await ask('That did not work', describeError(error), {});
    }
  });
}

export function showGame() {
  setBasePanel(null);
  if (hasToldKeys || document.body.matches('.has-touch, .is-watching')) return;
  hasToldKeys = true;
  tell(describeKeys());
}

/**
 * Says why a session has ended, and waits for the player's choice.
 * @template {string} Choice
 * @param {Failure | null} failure
 * @param {Record<Choice, string>} choices
 */
export function askAfter(failure, choices) {
  const {title, text} = explain(failure);
  return ask(title, text, choices, hasTake() ? [makeButton('Save replay', saveReplay)] : []);
}

/** @returns {Promise<void>} */
export async function playAlone() {
  const save = await currentSave();
  keepProgress(originOf(save));
  await call('play', {save: save ? save.bytes : undefined});
  showGame();
  const {failure} = await until(({phase}) => phase === 'over');
  await askAfter(failure, {again: 'Restart'});
  go(playAlone);
}

on('storeSave', (bytes) => saveWriter.write(bytes));

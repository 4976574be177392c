// Every take is kept as it is played, so that a closed tab loses only its last second.

import {element, make, makeButton, makeCaption} from './dom.js';
import {download} from './files.js';
import {onPanelChange} from './panels.js';
import {call, limits, on} from './remote_core.js';
import {RecentList} from './storage.js';
import {tell} from './toasts.js';
import {describeDuration, describeTime} from './words.js';

/** @typedef {{id: string, name: string, frames: number, time: number}} Take */

const MOST_TAKES = 30;

/** @type {RecentList<Take, Recording['files']>} */
const takes = new RecentList('takes', MOST_TAKES,
  'replays last only until you close this tab. Use Save replay to keep one.');

// Two tabs in one room give their takes the same name.
const tabId = Math.random();

/**
 * The module forgets a take when its game ends.
 * @type {Recording | null}
 */
let lastTake = null;

export function forgetLastTake() {
  lastTake = null;
}

export function hasTake() {
  return lastTake !== null;
}

/** @param {Recording['files']} files */
function save(files) {
  const [replay, ...others] = files.map(({name}) => name);
  tell(others.length === 0 ? `Saving ${replay}.` :
    `Saving ${replay}. Allow several downloads, since it needs ${others.join(' and ')} beside it.`);
  download(...files);
}

export async function saveReplay() {
  const take = await call('recording') || lastTake;
  if (take) save(take.files);
  else tell('Nothing has been recorded yet. Play a little first.');
}

/** @param {Take} take */
function makeRow({id, name, frames, time}) {
  const detail = `${describeTime(time)} · ${describeDuration(frames / limits.framesPerSecond)}`;
  return make('li', '', makeCaption(name, detail), makeButton('Save', async () => {
    const files = await takes.get(id);
    if (files) save(files);
    else tell('That replay has made way for newer ones.');
  }));
}

async function showTakes() {
  const rows = (await takes.list()).map(makeRow);
  element('replay-list').replaceChildren(...rows.length > 0 ? rows :
    [make('li', '', makeCaption('None yet', `The last ${MOST_TAKES} are kept here.`))]);
}

export function setUpReplays() {
  on('storeRecording', (recording) => {
    const {name, frames, files} = lastTake = recording;
    takes.put({id: `${tabId}/${name}`, name, frames, time: Date.now()}, files);
  });
  element('save-replay').onclick = saveReplay;
  onPanelChange((id) => {
    element('replay-list').replaceChildren();
    if (id === 'replays') showTakes();
  });
}

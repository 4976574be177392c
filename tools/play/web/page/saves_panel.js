// The panel that lists, imports and exports the open game's saves.

import {element, make, makeButton, makeCaption, setText} from './dom.js';
import {download, pickFile, readFile, setDropTarget} from './files.js';
import {onPanelChange} from './panels.js';
import {call, limits, status} from './remote_core.js';
import {deleteSave, loadSaves, makeCurrent, REASONS, savesOfOtherVersions} from './saves.js';
import {game} from './session.js';
import {tell} from './toasts.js';
import {describeError, describeSize, describeTime} from './words.js';

/**
 * @param {Uint8Array} bytes
 * @param {string} [revision]
 */
async function use(bytes, revision) {
  await makeCurrent(game, bytes, revision);
  tell(status.phase === 'idle' ? 'That is now the current save.' :
    `That is now the current save. ${status.room ? 'Your next room' : 'Restart'} will use it.`);
  await refresh();
}

/** @param {File} file */
async function importSave(file) {
  try {
    const bytes = await readFile(file, 'save', limits.maxSaveBytes);
    await call('checkSave', bytes);
    await use(bytes);
  } catch (error) {
    setText(element('saves-error'), `${describeError(error)} Nothing was changed.`);
  }
}

/** @param {string} revision */
function makeDeleteButton(revision) {
  const button = makeButton('Delete', () => {
    button.textContent = 'Really delete';
    button.onclick = () => deleteSave(game, revision).then(refresh);
  });
  return button;
}

/** @param {import('./saves.js').Save} save */
function makeRow({bytes, time, reason, revision}) {
  const name = `${game.title}.sav`;
  const caption = makeCaption(reason ? REASONS[reason] : 'Current save',
    `${describeTime(time)} · ${describeSize(bytes.length)}`);
  const row = make('li', '', caption, makeButton('Export', () => download({name, bytes})));
  if (reason) row.append(makeButton('Use', () => use(bytes, revision)));
  // That one may belong to another game.
  if (reason && reason !== 'version') row.append(makeDeleteButton(revision));
  return row;
}

async function refresh() {
  const {current, others} = await loadSaves(game);
  const saves = [...current ? [current] : [], ...others, ...await savesOfOtherVersions(game)];
  const list = element('save-list');
  if (list.contains(document.activeElement)) element('import-save').focus();
  list.replaceChildren(...saves.map(makeRow));
  setText(element('saves-text'), current ?
    `This browser keeps what ${game.title} saves. Export a copy to be safe.` :
    `This version of ${game.title} has no save in this browser yet.`);
  setText(element('saves-error'), '');
}

export function setUpSavesPanel() {
  element('import-save').onclick = () => pickFile('save-file', importSave);
  setDropTarget('saves', importSave);
  onPanelChange((id) => {
    element('save-list').replaceChildren();
    if (id === 'saves') refresh();
  });
}

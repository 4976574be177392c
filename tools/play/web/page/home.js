// The main menu, where the player chooses a game and how to play it.

import {element, elements, make, makeButton, makeCaption, setText, typedElement} from './dom.js';
import {pickFile, setDropTarget} from './files.js';
import {step} from './flow.js';
import {openKeptRom, openMainGame, openRomFile, roms} from './games.js';
import {enterRoom, hostRoom} from './joining.js';
import {openPanel, setBasePanel} from './panels.js';
import {game, go, playAlone, setGame} from './session.js';
import {parseInvite, site} from './site.js';
import {describeError} from './words.js';

/** @type {GameInfo} */
let mainGame;

// Play and Host wait for this, or they could start the game that was open before.
let opening = Promise.resolve();

/** @param {() => Promise<unknown>} action */
function attempt(action) {
  setText(element('home-error'), '');
  opening = action().then(() => {}, (error) => {
    setText(element('home-error'), describeError(error));
    markOpenGame();
  });
}

function markOpenGame() {
  for (const radio of /** @type {HTMLInputElement[]} */ (elements('#games input'))) {
    radio.checked = radio.value === game.id;
  }
}

/**
 * @param {{id: string, title: string}} listed
 * @param {string} detail
 * @param {() => Promise<GameInfo>} open
 */
function makeChoice({id, title}, detail, open) {
  const radio = Object.assign(make('input', ''), {type: 'radio', name: 'game', value: id});
  radio.onchange = () => attempt(async () => setGame(await open()));
  return make('div', 'row', make('label', 'choice', radio, makeCaption(title, detail)));
}

/** @param {import('./games.js').KeptRom} rom */
function makeRomChoice(rom) {
  const row = makeChoice(rom, rom.fileName, () => openKeptRom(rom));
  const remove = makeButton('×', () => attempt(async () => {
    await step(roms.remove(rom.id));
    await showHome();
  }), 'narrow');
  remove.title = `Forget ${rom.fileName}, and keep its saves`;
  remove.setAttribute('aria-label', remove.title);
  row.append(remove);
  return row;
}

/** @param {GameInfo | undefined} wanted It is opened again if it is still to be had. */
async function showGames(wanted) {
  setGame(mainGame = await openMainGame());
  const kept = (await step(roms.list())).filter(({id}) => id !== mainGame.id);
  const rom = kept.find(({id}) => wanted && id === wanted.id);
  if (rom) setGame(await openKeptRom(rom));
  const detail = site.game ? 'This site’s game' : 'Run and jump alone, or race three friends';
  element('games').replaceChildren(
    makeChoice(mainGame, detail, openMainGame), ...kept.map(makeRomChoice));
  markOpenGame();
  setBasePanel('home');
}

export function showHome() {
  opening = Promise.resolve();
  setText(element('home-error'), '');
  return showGames(game);
}

/** @param {File} file */
function addRom(file) {
  attempt(async () => showGames(await openRomFile(file)));
}

function showHostPanel() {
  const levels = typedElement('level', HTMLSelectElement);
  levels.replaceChildren(...game.levels.map((name) => make('option', '', name)));
  element('level-field').hidden = game.levels.length < 2;
  // Anyone can fetch a site's game already.
  typedElement('share-rom', HTMLInputElement).checked = game.id === mainGame.id;
  setText(element('host-title'), `Host ${game.title}`);
  openPanel('host');
}

export function setUpHome() {
  element('open-rom').onclick = () => pickFile('rom-file', addRom);
  setDropTarget('home', addRom);
  element('play').onclick = () => opening.then(() => go(playAlone));
  element('choose-host').onclick = () => opening.then(showHostPanel);
  element('open-room').onclick = hostRoom;

  // The policy forbids a form's submission, and a sandboxed frame would not even announce it.
  const field = typedElement('code', HTMLInputElement);
  /** @param {boolean} isForWatching */
  const enterOnClick = (isForWatching) => (/** @type {Event} */ event) => {
    event.preventDefault();
    const invite = parseInvite(field.value);
    if (invite.code === '') {
      setText(element('home-error'), 'Type the room’s code, or paste its invite.');
      field.focus();
    } else {
      enterRoom({...invite, isForWatching: isForWatching || invite.isForWatching});
    }
  };
  element('join').onclick = enterOnClick(false);
  element('watch').onclick = enterOnClick(true);
}

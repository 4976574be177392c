// These flows lead into a room, as its host, a guest or a watcher.

import {element, make, makeButton, typedElement} from './dom.js';
import {pickFile, setDropTarget} from './files.js';
import {sleep, step} from './flow.js';
import {findRom, keepRom, readRom} from './games.js';
import {ask, makeLeaveButton, setBasePanel, showMessage, showProgress} from './panels.js';
import {call, status, until} from './remote_core.js';
import {originOf} from './saves.js';
import {findSeat, forgetSeat, keepSeat, ownSeat} from './seat.js';
import {askAfter, currentSave, game, go, keepProgress, saveWriter, setGame, showGame}
  from './session.js';
import {setAddress, site} from './site.js';
import {settings} from './storage.js';
import {describeError} from './words.js';

/** @typedef {import('./site.js').Invite} Invite */
/** @typedef {import('./seat.js').Seating} Seating */

const REDIAL_MS = 1000;

/** The server has refused or ended something. */
class Refusal extends Error {
  /** @param {Failure | null} failure */
  constructor(failure) {
    super();
    this.failure = failure;
    this.reason = failure ? failure.reason : 'left';
  }
}

/**
 * @param {Seating} seating
 * @returns {SeatOptions}
 */
function optionsOf({save, sharesSave}) {
  const name = settings.get('name', '');
  return {name, save: save ? new Uint8Array(save) : undefined, sharesSave};
}

/**
 * @param {string} title
 * @param {string} text
 */
function showWait(title, text = '') {
  showMessage(title, text, [makeLeaveButton('Cancel')]);
}

/**
 * Waits until the session is in a room, and no longer in a phase.
 * @param {Phase} phase
 * @param {(room: RoomStatus) => void} onChange
 */
async function roomAfter(phase, onChange = () => {}) {
  const after = await until((now) => {
    if (now.room) onChange(now.room);
    return now.phase !== phase;
  });
  if (after.phase === 'over' || !after.room) throw new Refusal(after.failure);
  return after.room;
}

/** @param {string} code */
async function lookUp(code) {
  showWait('Finding the room');
  await call('lookUp', code);
  return roomAfter('connecting');
}

/** @param {string} name */
async function downloadRom(name) {
  showWait('Getting the game', `The host shares ${name}.`);
  await call('download');
  await roomAfter('downloading', ({romProgress}) => showProgress(romProgress));
  const opened = await call('openRoomGame');
  await keepRom(opened, name, await call('romBytes'));
  return opened;
}

/**
 * @param {string} name
 * @param {string} complaint It says what was wrong with the last file.
 * @returns {Promise<File>}
 */
function askForRom(name, complaint) {
  return step(new Promise((resolve) => {
    showMessage('Bring your own copy',
      `This room plays ${name}, which its host does not share. Your copy stays on this device.`,
      [make('p', 'error', complaint),
        makeButton('Choose the ROM…', () => pickFile('rom-file', resolve), 'primary'),
        makeLeaveButton()]);
    setDropTarget('message', resolve);
  }));
}

/**
 * @param {string} code
 * @param {string} name
 */
async function openOwnCopy(code, name) {
  for (let complaint = '';;) {
    const file = await askForRom(name, complaint);
    // The server does not keep a lookup open for as long as a player may take.
    await lookUp(code);
    try {
      const bytes = await readRom(file);
      const opened = await call('openRoomGame', bytes);
      await keepRom(opened, file.name, bytes);
      return opened;
    } catch (error) {
      complaint = describeError(error);
    }
  }
}

/** @param {RoomStatus} room */
async function openRoomGame({code, rom}) {
  if (!rom) return call('openRoomGame');
  const bytes = await findRom(rom.id);
  if (bytes) return call('openRoomGame', bytes);
  return rom.isShared ? downloadRom(rom.name) : openOwnCopy(code, rom.name);
}

/**
 * A save is sent only once the player has agreed.
 * @returns {Promise<Seating>}
 */
async function chooseSave() {
  const save = await currentSave();
  const share = Object.assign(make('input', ''), {type: 'checkbox'});
  const isBlank = save !== null && 'blank' === await ask('Bring your save?',
    'Every player runs your console too, so your save is sent to them and to the server. A ' +
      'blank one sends nothing, and leaves your save as it is.',
    {own: 'Play with my save', blank: 'Play with a blank save'},
    [make('label', 'tick', share, make('span', '', 'Share my save with watchers too',
      make('small', '', 'Otherwise nobody can watch while it is in the room.')))]);
  return {
    save: save && !isBlank ? [...save.bytes] : null,
    sharesSave: share.checked,
    origin: originOf(save, isBlank),
  };
}

/**
 * Shows the lobby and the games in turn, until the session ends.
 * @param {Seating | null} seating A watcher has none.
 * @returns {Promise<never>}
 */
async function stayInRoom(seating) {
  const {code} = await roomAfter('connecting');
  setAddress({code, isForWatching: seating === null});
  /** @type {boolean | null} */
  let wasInLobby = null;
  for (;;) {
    const isInLobby = status.phase === 'lobby';
    // A seat that is taken again under a new name is connecting for a moment.
    if (isInLobby !== wasInLobby && status.phase !== 'connecting') {
      wasInLobby = isInLobby;
      if (isInLobby) setBasePanel('lobby');
      else showGame();
      if (!isInLobby && seating) saveWriter.beginRoomGame();
    }
    const {phase} = status;
    const after = await until((now) => {
      if (now.room && seating) keepSeat(now.room, seating);
      return now.phase !== phase;
    });
    if (after.phase === 'over') throw new Refusal(after.failure);
  }
}

/**
 * @param {RoomStatus} room
 * @returns {Promise<'watch' | 'again'> | null} It is null if there is a seat to take.
 */
function offerWatching({seats, isInGame}) {
  const isFull = seats.every(({isTaken}) => isTaken);
  if (!isFull && !isInGame) return null;
  return ask(isFull ? 'The room is full' : 'A game is under way',
    `You can watch, or try again ${isFull ? 'when someone has left' : 'when it is over'}.`,
    {watch: 'Watch', again: 'Try again'});
}

/**
 * The server drops a watcher who falls silent, as when a phone freezes the page. A watcher has no
 * seat to lose, and so just enters again.
 * @param {RoomStatus} room
 */
async function watch(room) {
  const {code} = room;
  setGame(await openRoomGame(room));
  await call('watch', {code});
  await stayInRoom(null).catch((error) => {
    const isDropped = error instanceof Refusal && ['idle', 'lost'].includes(error.reason);
    if (!isDropped) throw error;
  });
  showWait('Reconnecting…');
  await sleep(REDIAL_MS);
  enterRoom({code, isForWatching: true});
}

/** @param {Invite} invite */
async function enter({code, isForWatching}) {
  let room = await lookUp(code);
  if (isForWatching) return watch(room);

  const seat = findSeat(room);
  if (seat && seat.isInUse) {
    const choice = await ask('Your seat is open in another tab', 'Only one tab can play in it.',
      {watch: 'Watch here', again: 'Join as another player', move: 'Move the seat here'});
    if (choice !== 'move') {
      forgetSeat();
      return enterRoom({code, isForWatching: choice === 'watch'});
    }
    room = await lookUp(code);
  }
  const offer = seat ? null : offerWatching(room);
  if (offer) return enterRoom({code, isForWatching: await offer === 'watch'});

  setGame(await openRoomGame(room));
  const seating = seat ? seat.seating : await chooseSave();
  keepProgress(seating.origin);
  showWait('Taking a seat');
  await call('join', {...optionsOf(seating), code, ticket: seat ? seat.ticket : undefined});
  return stayInRoom(seating);
}

/**
 * Runs a flow, and says why if the server ends it.
 * @param {() => Promise<unknown>} flow
 * @param {() => void} tryAgain
 */
function goOnline(flow, tryAgain) {
  go(async () => {
    try {
      await flow();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const {reason} = error;
      if (reason !== 'lost' && reason !== 'unreachable') forgetSeat();
      const isFinal = ['left', 'room_closed', 'no_such_room', 'retaken'].includes(reason);
      await askAfter(error.failure,
        /** @type {Record<string, string>} */ (isFinal ? {} : {again: 'Try again'}));
      tryAgain();
    }
  });
}

/** @param {Invite} invite */
export function enterRoom(invite) {
  setAddress(invite);
  goOnline(async () => {
    if (!site.server) throw new Error('This site has no server, so it has no rooms.');
    await enter(invite);
  }, () => enterRoom(invite));
}

/** Opens a room for the open game, as the host's panel says. */
export function hostRoom() {
  const options = {
    players: Number(/** @type {HTMLInputElement} */ (
      element('players').querySelector(':checked')).value),
    level: Math.max(0, typedElement('level', HTMLSelectElement).selectedIndex),
    sharesRom: game.isRom && typedElement('share-rom', HTMLInputElement).checked,
  };
  goOnline(async () => {
    const seating = await chooseSave();
    keepProgress(seating.origin);
    showWait('Opening a room');
    await call('host', {...options, ...optionsOf(seating)});
    await stayInRoom(seating);
  }, () => status.room ? enterRoom({code: status.room.code, isForWatching: false}) : hostRoom());
}

/** The server learns a name only from a player who takes a seat. */
export function sendName() {
  if (!ownSeat || status.phase !== 'lobby' || !status.room || status.room.isInGame) return;
  call('join', {...optionsOf(ownSeat.seating), code: ownSeat.code, ticket: ownSeat.ticket});
}

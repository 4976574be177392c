// The lobby shows who is in the room, and how to invite the rest.

import {contextOf, element, elements, make, makeCaption, setText, typedElement} from './dom.js';
import {enterRoom, sendName} from './joining.js';
import {on, status} from './remote_core.js';
import {game} from './session.js';
import {linkTo} from './site.js';
import {keepSetting, settings} from './storage.js';
import {tell, warn} from './toasts.js';
import {counted, playerName} from './words.js';

const QUIET_MODULES = 4;
const SVG = 'http://www.w3.org/2000/svg';

const inviteField = typedElement('invite', HTMLInputElement);

function makeHero() {
  const hero = document.createElementNS(SVG, 'svg');
  hero.appendChild(document.createElementNS(SVG, 'use')).setAttribute('href', '#hero');
  return hero;
}

/**
 * @param {RoomStatus} room
 * @param {number} index
 */
function makeSeat(room, index) {
  const {isTaken, isAway, isBrowser, pingMs} = room.seats[index];
  const who = index === room.ownSeat ? 'You' : isBrowser ? 'In a browser' : 'In a window';
  const ping = `ping\u00A0${pingMs}\u00A0ms`;
  const caption = !isTaken ? make('div', '', 'Free seat') :
    makeCaption(playerName(room, index), isAway ? 'Reconnecting…' : `${who} · ${ping}`);
  return make('li', `seat-${index}${isTaken ? '' : ' is-free'}`, makeHero(), caption);
}

/**
 * @param {string} listId
 * @param {RoomStatus} room
 */
export function showSeats(listId, room) {
  element(listId).replaceChildren(...room.seats.map((_, index) => makeSeat(room, index)));
}

/** @param {RoomStatus} room */
export function describeRoom({ownSeat, watchers, romProgress}) {
  const isSending = romProgress > 0 && romProgress < 1;
  return [
    game.title,
    ownSeat === null ? 'You are watching' : '',
    watchers > 0 ? counted(watchers, 'watcher') : '',
    isSending ? `Sending the ROM, ${Math.floor(romProgress * 100)}%` : '',
  ].filter(Boolean).join(' · ');
}

/** @param {RoomStatus} room */
function titleOf({isReconnecting, isInGame, seats}) {
  if (isReconnecting) return 'Reconnecting…';
  if (isInGame) return 'Waiting for the others to finish';
  const free = seats.filter(({isTaken}) => !isTaken).length;
  return free > 0 ? `Waiting for ${counted(free, 'more player')}` : 'Starting…';
}

/** @param {string} link */
async function drawQrCode(link) {
  const code = (await import('./qrcode.js')).default(0, 'M');
  code.addData(new URL(link).href);
  code.make();
  const count = code.getModuleCount();
  const size = count + 2 * QUIET_MODULES;
  const canvas = typedElement('qr-code', HTMLCanvasElement);
  const context = contextOf(Object.assign(canvas, {width: size, height: size}));
  context.fillStyle = '#fff';
  context.fillRect(0, 0, size, size);
  context.fillStyle = '#000';
  context.translate(QUIET_MODULES, QUIET_MODULES);
  for (let row = 0; row < count; ++row) {
    for (let column = 0; column < count; ++column) {
      if (code.isDark(row, column)) context.fillRect(column, row, 1, 1);
    }
  }
}

/** @param {RoomStatus} room */
function showLobby(room) {
  setText(element('lobby-title'), titleOf(room));
  setText(element('lobby-text'), describeRoom(room));
  showSeats('lobby-seats', room);
  element('name-field').hidden = room.ownSeat === null;
  // A new room closes when its host leaves.
  element('watch-instead').hidden = !room.ownSeat;
  const link = linkTo(room);
  if (link === inviteField.value) return;
  inviteField.value = link;
  setText(element('room-code'), room.code.replace(/(.{4})(?=.)/g, '$1 '));
  drawQrCode(link).then(() => true, () => false)
    .then((isDrawn) => element('qr-code').hidden = !isDrawn);
}

/** @param {string} link */
export async function copyLink(link) {
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    // A frame, such as itch.io's, has only the older way.
    addEventListener('copy', (event) => {
      event.preventDefault();
      /** @type {DataTransfer} */ (/** @type {ClipboardEvent} */ (event).clipboardData)
        .setData('text/plain', link);
    }, {once: true});
    if (!document.execCommand('copy')) return warn(`Copy this link by hand: ${link}`);
  }
  tell('The link is copied. Send it to a friend.');
}

/** @param {string} url */
function shareLink(url) {
  navigator.share({title: game.title, url})
    .catch((error) => error.name === 'AbortError' ? undefined : copyLink(url));
}

function setUpNames() {
  const fields = /** @type {HTMLInputElement[]} */ (elements('[data-name]'));
  for (const field of fields) {
    field.value = settings.get('name', '');
    field.onchange = () => {
      keepSetting('name', field.value.trim());
      for (const other of fields) other.value = field.value;
      sendName();
    };
  }
}

export function setUpLobby() {
  on('statusChanged', ({phase, room}) => phase === 'lobby' && room && showLobby(room));
  setUpNames();
  inviteField.onfocus = () => inviteField.select();
  element('copy-invite').onclick = () => copyLink(inviteField.value);
  element('share-invite').onclick = () => shareLink(inviteField.value);
  element('share-invite').hidden = !('share' in navigator);
  element('watch-instead').onclick = () =>
    status.room && enterRoom({code: status.room.code, isForWatching: true});
}

// This is what lies round a running game: the bar, the banner and the menu.

import {element, setMode, setText} from './dom.js';
import {copyLink, describeRoom, showSeats} from './lobby.js';
import {closePanel, onPanelChange, openPanel, shownPanel} from './panels.js';
import {call, on, status} from './remote_core.js';
import {setScreens, showPictures} from './screens.js';
import {game, go, playAlone} from './session.js';
import {linkTo} from './site.js';
import {tell} from './toasts.js';
import {keepAwake} from './wake_lock.js';
import {playerName, sentence} from './words.js';

const SLOW_PING_MS = 150;
const STILL_MS = 2500;

/** @type {Phase[]} */
const GAME_PHASES = ['starting', 'catching-up', 'playing', 'paused'];

function isInGame() {
  return GAME_PHASES.includes(status.phase);
}

/** @param {Status} now */
function bannerOf({phase, room}) {
  if (shownPanel() !== null) return '';
  if (room && room.isReconnecting) return 'The connection is down. Reconnecting…';
  if (phase === 'starting') return 'Starting the game…';
  if (phase === 'catching-up') return 'Catching up with the game…';
  const away = room ? room.seats.findIndex(({isAway}) => isAway) : -1;
  if (room && away >= 0) return `Waiting for ${playerName(room, away)} to reconnect…`;
  if (room && room.waitingFor !== null) return `Waiting for ${playerName(room, room.waitingFor)}…`;
  const needsClick = parent !== window && !document.hasFocus() &&
      !document.body.matches('.has-touch, .is-watching');
  return needsClick ? 'Click here to play' : '';
}

/** @param {RoomStatus | null} room */
function showMenu(room) {
  setText(element('menu-title'), room ? 'The game goes on' : 'Paused');
  setText(element('menu-text'), room ? describeRoom(room) : game.title);
  setText(element('leave'), room ? 'Leave' : 'Main menu');
  if (room) showSeats('menu-seats', room);
}

function show() {
  const {phase, room, screens} = status;
  const isWatching = isInGame() && room !== null && room.ownSeat === null;
  document.body.dataset.phase = phase;
  // The last picture stays behind the message that says why a game ended.
  if (phase !== 'over') setMode('is-playing', isInGame());
  setMode('has-room', room !== null);
  setMode('is-watching', isWatching);
  setText(element('banner'), bannerOf(status));
  keepAwake(!document.hidden && room !== null && phase !== 'over');
  if (phase === 'over') return;
  if (!isInGame()) return setScreens([]);

  setScreens(Array.from({length: screens}, (_, seat) =>
    room && isWatching ? playerName(room, seat) : ''));
  setText(element('ping'), !room ? '' : isWatching ? 'Watching' : `ping ${room.pingMs} ms`);
  element('ping').classList.toggle('is-slow', room !== null && room.pingMs > SLOW_PING_MS);
  setText(element('restart'), room ? 'Rematch' : 'Restart');
  // framelock's own game leads back to the room by itself.
  element('restart').hidden = isWatching || (room !== null && !game.isRom);
  element('resume').classList.toggle('whole-row', room === null || element('restart').hidden);
  if (shownPanel() === 'menu') showMenu(room);
}

function restart() {
  // A ROM starts from the current save, which an import may have changed.
  if (game.isRom && !status.room) return go(playAlone);
  call('request', 'restart');
  closePanel();
}

function followAttention() {
  call('setVisible', !document.hidden);
  call('setPaused', document.hidden || shownPanel() !== null);
  show();
}

function setUpFullScreen() {
  const button = element('full-screen');
  button.hidden = !document.fullscreenEnabled;
  button.onclick = () => document.fullscreenElement ? document.exitFullscreen() :
    document.documentElement.requestFullscreen({navigationUI: 'hide'})
      .catch(() => tell('This browser does not allow full screen here.'));
}

// The bar and the mouse pointer fade while the mouse lies still.
function followMouse() {
  let timer = 0;
  const wake = () => {
    setMode('is-still', false);
    clearTimeout(timer);
    timer = setTimeout(() => setMode('is-still', true), STILL_MS);
  };
  addEventListener('pointermove', wake);
  onPanelChange(wake);
}

export function setUpHud() {
  on('statusChanged', show);
  on('pictures', showPictures);
  // The lobby shows for itself who comes and goes.
  on('tell', (line) => isInGame() && tell(sentence(line)));
  onPanelChange(followAttention);
  for (const type of ['focus', 'blur']) addEventListener(type, show);
  document.addEventListener('visibilitychange', () => {
    if (document.hidden && isInGame() && !status.room && !shownPanel()) openPanel('menu');
    followAttention();
  });

  element('open-menu').onclick = () => openPanel('menu');
  element('restart').onclick = restart;
  element('copy-watch-link').onclick = () => status.room && copyLink(linkTo(status.room, true));
  // After a click, Enter and Space are the game's again. A key's own click has a count of 0.
  element('bar').onclick = ({detail}) => detail > 0 && !shownPanel() && element('stage').focus();
  setUpFullScreen();
  followMouse();
}

// This selects a replay by its button, the keyboard or the address.
/* global report, element, unpackRecording, readAddress, writeAddress */
/* global Viewer, tellStory, showOverview */
'use strict';

const items = showOverview();
const main = element('replay', HTMLElement);
let selected = 0;
let selections = 0;
/** @type {Viewer | undefined} */
let viewer;

/**
 * @param {number} index
 * @param {{frame?: number, player?: number}} place
 */
async function select(index, {frame, player} = {}) {
  const replay = report.replays[index];
  if (!replay) return;
  const turn = ++selections;
  items[selected].removeAttribute('aria-current');
  items[selected = index].setAttribute('aria-current', 'true');
  main.setAttribute('aria-busy', 'true');
  const scene = replay.recording && await unpackRecording(replay.recording);
  if (turn !== selections) return;

  if (viewer) viewer.pause();
  tellStory(replay);
  element('previous', HTMLButtonElement).disabled = index === 0;
  element('next', HTMLButtonElement).disabled = index === items.length - 1;
  const onRest = () => writeAddress({
    replay: replay.name,
    frame: viewer && viewer.frame,
    player: viewer && viewer.scene.now.length > 1 ? viewer.seat + 1 : undefined,
  });
  const plotted = viewer ? viewer.chosen : [];
  viewer = scene && new Viewer(scene, {frames: replay.frames, plotted, onRest});
  if (viewer) {
    const start = viewer.trouble || {frame: 1, player: 1};
    viewer.seek(frame || start.frame, (player || start.player) - 1);
  } else {
    element('viewer', HTMLElement).hidden = true;
    onRest();
  }
  main.setAttribute('aria-busy', 'false');
}

// Beside the list the replay is always in view. On a phone it is below.
const isBesideList = () => getComputedStyle(main).position === 'sticky';

async function selectByHand(index = 0) {
  await select(index);
  if (isBesideList()) items[selected].scrollIntoView({block: 'nearest'});
  else main.scrollIntoView();
}

async function followAddress() {
  const address = readAddress();
  const index = report.replays.findIndex(({name}) => name === address.replay);
  await (index < 0 ? select(0) : select(index, address));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const stride = event.shiftKey ? 10 : 1;
  /** @type {Record<string, (shown: Viewer) => unknown>} */
  const moves = {
    ' ': (shown) => shown.toggle(),
    'arrowleft': (shown) => shown.step(-stride),
    'arrowright': (shown) => shown.step(stride),
    'home': (shown) => shown.seek(1),
    'end': (shown) => shown.seek(Infinity),
    'd': (shown) => shown.seekTrouble(),
  };
  /** @type {Record<string, number>} */
  const turns = report.isSuite ? {arrowup: -1, arrowdown: 1} : {};
  const key = event.key.toLowerCase();
  const owners = key === ' ' ? '#frame, button, summary, [type=checkbox]' : '#frame';
  const isForControl = event.target instanceof Element && event.target.matches(owners);
  if (isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
  if (turns[key]) {
    selectByHand(selected + turns[key]);
    // Space would otherwise press the button of the replay before.
    if (items.some((item) => item === event.target)) items[selected].focus();
  } else if (moves[key] && viewer) {
    moves[key](viewer);
  } else {
    return;
  }
  event.preventDefault();
}

items.forEach((item, index) => item.addEventListener('click', () => selectByHand(index)));
element('previous', HTMLButtonElement).onclick = () => selectByHand(selected - 1);
element('next', HTMLButtonElement).onclick = () => selectByHand(selected + 1);
document.addEventListener('keydown', onKey);
window.addEventListener('hashchange', async () => {
  await followAddress();
  if (!isBesideList()) main.scrollIntoView();
});
// A canvas changes size with the window, and also with whatever unfolds above it.
const resizes = new ResizeObserver(() => requestAnimationFrame(() => viewer && viewer.resize()));
for (const id of ['replay', 'sketch']) resizes.observe(element(id, HTMLElement));
followAddress();

// This selects a replay by its button, the keyboard or the address.
/* global report, element, unpackRecording, readAddress, writeAddress */
/* global Viewer, tellStory, showOverview, listenForKeys */
'use strict';

const items = showOverview();
const main = element('replay', HTMLElement);
let selected = 0;
let selections = 0;
/** @type {Viewer | undefined} */
let viewer;

/**
 * @param {number} index
 * @param {Partial<Address>} place
 */
async function select(index, {frame, player, plots} = {}) {
  const replay = report.replays[index];
  if (!replay) return;
  const turn = ++selections;
  items[selected].removeAttribute('aria-current');
  items[selected].tabIndex = -1;
  items[selected = index].setAttribute('aria-current', 'true');
  items[selected].tabIndex = 0;
  element('lost', HTMLElement).textContent = '';
  main.setAttribute('aria-busy', 'true');
  const scene = replay.recording && await unpackRecording(replay.recording);
  if (turn !== selections) return;

  if (viewer) viewer.pause();
  tellStory(replay, scene);
  element('list', HTMLElement).textContent = `List: ${index + 1} of ${items.length}`;
  element('previous', HTMLButtonElement).disabled = index === 0;
  element('next', HTMLButtonElement).disabled = index === items.length - 1;
  const onRest = () => writeAddress({
    replay: replay.name,
    frame: viewer && viewer.frame,
    player: viewer && viewer.scene.now.length > 1 ? viewer.seat + 1 : undefined,
    plots: viewer && viewer.chosen,
  });
  viewer = scene &&
      new Viewer(scene, {frames: replay.frames, plots: plots || (viewer && viewer.chosen), onRest});
  if (viewer) {
    const start = viewer.trouble || {frame: 1, player: 1};
    viewer.seek(frame || start.frame, (player || start.player) - 1);
  } else {
    element('viewer', HTMLElement).hidden = true;
    main.removeAttribute('class');
    onRest();
  }
  main.setAttribute('aria-busy', 'false');
}

// Beside the list the replay is always in view. On a phone it is below.
function bringIntoView() {
  if (items.length === 0) return;
  if (getComputedStyle(main).position !== 'sticky') main.scrollIntoView();
  else if (report.isSuite) items[selected].scrollIntoView({block: 'nearest'});
}

/** @param {number} index */
async function selectByHand(index) {
  await select(index);
  bringIntoView();
}

async function followAddress() {
  const address = readAddress();
  const index = report.replays.findIndex(({name}) => name === address.replay);
  const opening = index < 0 ? select(0) : select(index, address);
  if (index < 0 && address.replay && items.length > 0) {
    element('lost', HTMLElement).textContent =
        `The link is to ${address.replay}, which is not in this report. This is its first replay.`;
  }
  await opening;
  if (address.replay) bringIntoView();
}

/** @param {number} step */
function turnBy(step) {
  const hadFocus = items[selected] === document.activeElement;
  selectByHand(selected + step);
  if (hadFocus) items[selected].focus({preventScroll: true});
}

/** @param {string} key */
function actionOf(key) {
  /** @type {Record<string, (event: KeyboardEvent) => unknown>} */
  const actions = report.isSuite ? {arrowup: () => turnBy(-1), arrowdown: () => turnBy(1)} : {};
  const shown = viewer;
  if (!shown) return actions[key];
  const press = (/** @type {string} */ id) => () =>
    shown.stage.camera && element(id, HTMLElement).click();
  return Object.assign(actions, /** @type {typeof actions} */ ({
    ' ': () => shown.toggle(),
    'arrowleft': ({shiftKey}) => shown.step(shiftKey ? -10 : -1),
    'arrowright': ({shiftKey}) => shown.step(shiftKey ? 10 : 1),
    'home': () => shown.seek(1),
    'end': () => shown.seek(Infinity),
    'd': () => shown.seekTrouble(),
    '+': press('zoom-in'),
    '=': press('zoom-in'),
    '-': press('zoom-out'),
    '/': () => element('search', HTMLElement).focus(),
  }))[key];
}

items.forEach((item, index) => item.addEventListener('click', () => selectByHand(index)));
element('previous', HTMLButtonElement).onclick = () => turnBy(-1);
element('next', HTMLButtonElement).onclick = () => turnBy(1);
element('list', HTMLElement).onclick = () => items[selected].scrollIntoView({block: 'center'});
listenForKeys(actionOf);
// The address says where to look, so the browser must not scroll back to where it was.
history.scrollRestoration = 'manual';
window.addEventListener('hashchange', followAddress);
// A canvas changes size with the window, and also with whatever unfolds above it.
const resizes = new ResizeObserver(() => requestAnimationFrame(() => viewer && viewer.resize()));
for (const id of ['replay', 'sketch']) resizes.observe(element(id, HTMLElement));
followAddress();

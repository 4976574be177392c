// The summary, the list of replays, and the keyboard.
/* global report, element, unpackRecording, Viewer, make */
'use strict';

const viewer = new Viewer();
const list = element('replays', HTMLElement);
let selected = 0;

/**
 * @param {Change} change
 * @param {string} kind
 */
function makeChange({name, before, now, unit}, kind) {
  const change = [make('span', 'golden', before), ' → ', make('span', 'now', now)];
  const values = before === now ? [now] : change;
  return make('div', `change ${before === now ? 'same' : kind}`, make('div', '', name),
    make('div', '', ...values, ' ', make('span', 'unit', unit)));
}

/** @param {Retune} retune */
function makeRetune({model, replays, keys, feel}) {
  const moved = replays === 1 ? '1 replay' : `${replays} replays`;
  return make('section', 'retune',
    make('h2', '', `A ${model} tuning changed, which moved ${moved}`),
    make('div', 'keys', ...keys.map((key) => makeChange(key, 'key'))),
    ...feel.map((measure) => makeChange(measure, 'measure')));
}

/**
 * @param {Replay} replay
 * @param {number} index
 */
function makeListItem({name, badge, drift}, index) {
  const item = make('button', '', make('span', 'name', name), make('span', 'badge', badge),
    make('span', 'drift', drift > 0 ? `drift ${drift < 1 ? drift : drift.toFixed(1)} px` : ''));
  item.dataset.badge = badge;
  item.onclick = () => select(index);
  return item;
}

/** @param {Replay} replay */
function noticeFor({frames, recording}) {
  if (frames === 0) return '';
  if (!recording) return 'Not drawn, to keep this page small. framelock view draws it.';
  const {firstFrame, now, golden} = recording;
  if (now.frames[0] < frames) {
    const lastFrame = firstFrame + now.frames[0] - 1;
    return `Only frames ${firstFrame} to ${lastFrame} of ${frames} are drawn.`;
  }
  const hasPath = (/** @type {PackedTrace} */ {columns}) =>
    columns.filter(({name}) => /^[xy]$/i.test(name)).length === 2;
  if (!hasPath(now)) return 'The game lacks the column x or y, so it has no path.';
  const isPathless = golden.columns.length > 0 && !hasPath(golden);
  return isPathless ? 'The golden lacks x or y, so it has no path.' : '';
}

/** @param {number} index */
async function select(index) {
  const replay = report.replays[index];
  if (!replay) return;
  list.children[selected].removeAttribute('aria-current');
  selected = index;
  list.children[index].setAttribute('aria-current', 'true');
  if (index > 0 || list.scrollTop > 0) list.children[index].scrollIntoView({block: 'nearest'});
  element('name', HTMLElement).textContent = replay.name;
  element('comment', HTMLElement).textContent = replay.comment;
  element('result', HTMLElement).textContent = replay.result;
  element('notice', HTMLElement).textContent = noticeFor(replay);
  element('details', HTMLElement).textContent = `${replay.headline}\n${replay.details}`.trim();
  const scene = replay.recording && await unpackRecording(replay.recording);
  if (selected === index) viewer.show(scene);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const stride = event.shiftKey ? 10 : 1;
  /** @type {Record<string, () => unknown>} */
  const actions = {
    ' ': () => viewer.toggle(),
    'arrowleft': () => viewer.seek(viewer.index - stride),
    'arrowright': () => viewer.seek(viewer.index + stride),
    'home': () => viewer.seek(0),
    'end': () => viewer.seek(Infinity),
    'd': () => viewer.seekDivergence(),
    'arrowup': () => select(selected - 1),
    'arrowdown': () => select(selected + 1),
  };
  const action = actions[event.key.toLowerCase()];
  const isForControl =
      event.target === viewer.player || (event.target === viewer.follow && event.key === ' ');
  if (!action || isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

const tally = `${report.passed} passed, ${report.failed} failed` +
    (report.unreadable > 0 ? `, ${report.unreadable} unreadable` : '');
document.title = `framelock: ${tally}`;
element('tally', HTMLElement).textContent = tally;
element('retunes', HTMLElement).append(...report.retunes.map(makeRetune));
report.replays.forEach((replay, index) => list.append(makeListItem(replay, index)));
document.addEventListener('keydown', onKey);
select(0);

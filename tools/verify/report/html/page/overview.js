// This shows the tally, each change of keys or of the build, and the list of replays.
/* global report, element, make, breakable, fold, counted, addressOf */
/* exported showOverview */
'use strict';

const KEYS_IN_VIEW = 5;
const REPLAYS_IN_VIEW = 3;
const RETUNES_IN_VIEW = 2;

function makeTally() {
  const {passed, failed, unreadable, revision} = report;
  if (revision) return [`changes since ${revision}`];
  const parts = [make('span', passed > 0 ? 'good' : '', `${passed} passed`), ', ',
    make('span', failed > 0 ? 'bad' : '', `${failed} failed`)];
  if (unreadable > 0) parts.push(', ', make('span', 'bad', `${unreadable} unreadable`));
  return parts;
}

/**
 * @param {Change} change
 * @param {string} kind
 */
function makeChange({name, before, now, unit}, kind) {
  // The unit follows the last number, as a word such as `never` has none.
  const [wasNumber, isNumber] = [before, now].map((value) => /^[-+]?\.?\d/.test(value));
  const unitIf = (/** @type {boolean} */ isDue) =>
    isDue && unit ? [' ', make('span', 'quiet', unit.replace('^2', '²'))] : [];
  return make('div', `change ${kind}`, make('span', '', ...breakable(name)),
    make('span', '', make('span', 'golden', before), ...unitIf(wasNumber && !isNumber), ' → ',
      make('span', 'now', now), ...unitIf(isNumber)));
}

/**
 * @param {string} heading
 * @param {Change[]} keys
 */
function makeKeys(heading, keys) {
  if (keys.length === 0) return [];
  const rows = keys.map((key) => makeChange(key, 'key'));
  const rest = rows.length > KEYS_IN_VIEW ? rows.splice(KEYS_IN_VIEW - 1) : [];
  return [make('h3', '', heading), ...rows,
    ...(rest.length > 0 ? [fold(`${rest.length} more keys`, rest)] : [])];
}

/**
 * @param {Change[]} feel
 * @param {boolean} isOpen
 */
function makeFeel(feel, isOpen) {
  if (feel.length === 0) return [];
  const changed = feel.filter(({before, now}) => before !== now);
  if (changed.length === 0) return [make('p', 'quiet', 'No measure of feel changed.')];
  const rows = changed.map((measure) => makeChange(measure, 'measure'));
  return [fold(`Measured effect: ${changed.length} of ${feel.length} changed`, rows, isOpen)];
}

/** @param {{name: string}[]} replays */
function makeMoved(replays) {
  const links = replays.flatMap(({name}, i) => {
    const link = make('a', '', ...breakable(name));
    link.setAttribute('href', addressOf({replay: name}));
    return i > 0 ? [', ', link] : [link];
  });
  return replays.length > REPLAYS_IN_VIEW ?
    fold(`Moved ${counted(replays.length, 'replay')}`, links) :
    make('p', 'moved quiet', 'Moved ', ...links);
}

/**
 * @param {Retune} retune
 * @param {number} number
 */
function makeRetune({source, isFile, editedKeys, setKeys, feel}, number) {
  const isFolded = report.retunes.length > RETUNES_IN_VIEW;
  const moved = report.replays.filter(({retune}) => retune === number);
  const title = make('h2', '', ...breakable(isFile ? source : `tuning ${source}`));
  const edit = `${isFile ? 'Edited' : 'Changed'} ${editedKeys.length === 1 ? 'key' : 'keys'}`;
  const body = [...makeKeys(edit, editedKeys), ...makeKeys('From --set', setKeys),
    ...makeFeel(feel, isFolded || report.retunes.length === 1), makeMoved(moved)];
  if (!isFolded) return make('section', 'retune', title, ...body);
  const names = [...editedKeys.map(({name}) => name), ...setKeys.map(({name}) => `--set ${name}`)];
  const cause = names.length > 2 ? counted(names.length, 'key') : names.join(' and ');
  const gist = make('span', 'gist', `${cause} moved ${counted(moved.length, 'replay')}`);
  return make('section', 'retune', fold(make('span', '', title, gist), body));
}

/** @param {Rebuild} rebuild */
function makeRebuild({oldElf, feels, slower, lostLines, moved}) {
  const list = (/** @type {string} */ heading, /** @type {HTMLElement[]} */ rows) =>
    rows.length > 0 ? [fold(`${heading} (${rows.length})`, rows, rows.length <= KEYS_IN_VIEW)] : [];
  return make('section', 'retune', make('h2', '', 'New build, against ', ...breakable(oldElf)),
    ...feels.flatMap(({source, feel}) => feels.length > 1 && feel.length > 0 ?
      [make('h3', '', ...breakable(source)), ...makeFeel(feel, false)] : makeFeel(feel, true)),
    ...list('No longer run', lostLines.map((place) => make('div', '', ...breakable(place)))),
    ...list('Slower, in cycles a frame', slower.map((change) => makeChange(change, 'measure'))),
    ...(moved.length > 0 ? [makeMoved(moved.map((name) => ({name})))] : []));
}

/** @param {Replay} replay */
function makeListItem({name, drift}) {
  return make('button', '', make('span', 'name', ...breakable(name)),
    make('span', 'drift', drift > 0 ? `drift ${drift < 1 ? drift : drift.toFixed(1)} px` : ''));
}

/**
 * Returns each replay's button.
 * @returns {HTMLElement[]}
 */
function showOverview() {
  const tally = element('tally', HTMLElement);
  tally.replaceChildren(...(report.isSuite ? makeTally() : []));
  document.title = `framelock: ${tally.textContent || report.replays[0].name}`;
  element('retunes', HTMLElement).append(...report.retunes.map(makeRetune));
  if (report.rebuild) element('retunes', HTMLElement).append(makeRebuild(report.rebuild));

  const items = report.replays.map(makeListItem);
  // The arrow keys move through the list, so Tab stops only at the chosen replay.
  items.forEach((item) => (item.tabIndex = -1));
  const drifting = report.replays.find(({drift}) => drift > 0);
  report.badges.forEach(({label, tone, meaning}, badge) => {
    const own = items.filter((_, i) => report.replays[i].badge === badge);
    const drift = drifting && drifting.badge === badge ?
      ' Drift is the furthest that a player gets from the golden\'s place.' : '';
    const group = make('section', tone, make('h2', '', `${label} (${own.length})`),
      make('p', '', meaning + drift));
    own.forEach((item) => group.append(item));
    element('replays', HTMLElement).append(group);
  });
  element('replays', HTMLElement).hidden = !report.isSuite;
  element('turn', HTMLElement).hidden = !report.isSuite || items.length === 0;
  element('overview', HTMLElement).hidden = !report.isSuite && report.retunes.length === 0;
  document.body.classList.toggle('single', !report.isSuite);
  return items;
}

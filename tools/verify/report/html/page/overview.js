// This shows the tally, each change of keys, and the list of replays.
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
  return make('div', `change ${kind}`, make('span', '', ...breakable(name)),
    make('span', '', make('span', 'golden', before), ' → ', make('span', 'now', now), ' ',
      make('span', 'quiet', unit.replace('^2', '²'))));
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

/** @param {Replay[]} replays */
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
function makeRetune({file, model, keys, feel}, number) {
  const isFolded = report.retunes.length > RETUNES_IN_VIEW;
  const rows = keys.map((key) => makeChange(key, 'key'));
  const rest = rows.length > KEYS_IN_VIEW ? rows.splice(KEYS_IN_VIEW - 1) : [];
  const moved = report.replays.filter(({retune}) => retune === number);
  const title = make('h2', '', ...breakable(file || `built-in ${model}`));
  const body = [make('h3', '', `Edited ${keys.length === 1 ? 'key' : 'keys'}`), ...rows,
    ...(rest.length > 0 ? [fold(`${rest.length} more keys`, rest)] : []),
    ...makeFeel(feel, isFolded || report.retunes.length === 1), makeMoved(moved)];
  if (!isFolded) return make('section', 'retune', title, ...body);
  const names = keys.map(({name}) => name);
  const edit = keys.length > 2 ? counted(keys.length, 'key') : names.join(' and ');
  const gist = make('span', 'gist', `${edit} moved ${counted(moved.length, 'replay')}`);
  return make('section', 'retune', fold(make('span', '', title, gist), body));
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

  const items = report.replays.map(makeListItem);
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
  element('replays', HTMLElement).hidden = element('turn', HTMLElement).hidden = !report.isSuite;
  element('overview', HTMLElement).hidden = !report.isSuite && report.retunes.length === 0;
  return items;
}

// The page's address holds the replay, frame, player and plots, for a reload or a link.
/* exported readAddress, addressOf, writeAddress */
'use strict';

/** @typedef {{replay: string, frame?: number, player?: number, plots?: string[]}} Address */

// Browsers refuse more than 100 changes in 10 seconds, which a held key would make.
const PROMPT_CHANGES = 40;
const CHANGE_PERIOD_MS = 10000;
const LATE_CHANGE_MS = 200;
let recentChanges = 0;
let lateChange = 0;

/** @returns {Address} */
function readAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const countAt = (/** @type {string} */ key) => parseInt(parts.get(key) || '', 10) || undefined;
  return {
    replay: parts.get('replay') || '',
    frame: countAt('frame'),
    player: countAt('player'),
    plots: parts.has('plot') ? parts.getAll('plot').filter(Boolean) : undefined,
  };
}

/** @param {Address} address */
function addressOf({plots, ...place}) {
  const parts = Object.entries(place).filter(([, value]) => value !== undefined);
  // An empty `plot` says that the reader wants none.
  for (const name of plots && plots.length === 0 ? [''] : plots || []) parts.push(['plot', name]);
  return `#${new URLSearchParams(parts.map(([key, value]) => [key, String(value)]))}`;
}

/** @param {Address} address */
function writeAddress(address) {
  const change = () => history.replaceState(null, '', addressOf(address));
  clearTimeout(lateChange);
  if (recentChanges >= PROMPT_CHANGES) {
    lateChange = setTimeout(change, LATE_CHANGE_MS);
    return;
  }
  ++recentChanges;
  setTimeout(() => --recentChanges, CHANGE_PERIOD_MS);
  change();
}

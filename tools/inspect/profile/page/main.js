// This fills in the figures and the table, and starts the page.
/* global profile, costs, colours, element, make, counted, grouped, signed, tenths, shareOf */
/* global drawFlame, isWanted, chooseFrame, drawPlot, startPlot */
'use strict';

/** @typedef {{title: string, isChange: boolean, valueOf: (cost: Cost) => number}} Column */

const ROWS_AT_FIRST = 30;

/** @type {Column[]} */
const columns = [
  {title: 'own', isChange: false, valueOf: ({now}) => now.own},
  {title: 'change', isChange: true, valueOf: ({now, old}) => now.own - old.own},
  {title: 'with callees', isChange: false, valueOf: ({now}) => now.all},
  {title: 'change', isChange: true, valueOf: ({now, old}) => now.all - old.all},
];
const shownColumns = columns.filter(({isChange}) => profile.old || !isChange);
const search = element('search', HTMLInputElement);
let sortedBy = columns[profile.old ? 1 : 0];
let mostRows = ROWS_AT_FIRST;

/**
 * @param {string} title
 * @param {(build: Build) => string} textOf
 */
function makeFigure(title, textOf) {
  return make('div', '', title, make('b', '', textOf(profile.now)),
    profile.old ? `before: ${textOf(profile.old)}` : '');
}

/**
 * @param {Cost} cost
 * @param {Column} column
 */
function makeCell(cost, {isChange, valueOf}) {
  const value = valueOf(cost);
  if (!isChange) return make('td', 'number', grouped(value), make('span', 'quiet', shareOf(value)));
  const isNeutral = Math.round(value) === 0 || cost.name === '(halted)';
  return make('td', `number ${isNeutral ? 'quiet' : value > 0 ? 'bad' : 'good'}`, signed(value));
}

/** @param {Cost} cost */
function makeFunctionRow(cost) {
  const name = make('button', 'name', cost.name);
  name.onclick = () => {
    search.value = cost.name;
    search.dispatchEvent(new Event('input'));
    search.scrollIntoView();
  };
  return make('tr', '', make('td', '', name, ' ', make('span', 'quiet', cost.place)),
    ...shownColumns.map((column) => makeCell(cost, column)));
}

function fillTable() {
  shownColumns.forEach((column, index) => {
    const heading = element('headings', HTMLElement).children[index + 1];
    heading.removeAttribute('aria-sort');
    if (column === sortedBy) heading.setAttribute('aria-sort', 'descending');
  });
  const sizeOf = (/** @type {Cost} */ cost) => Math.abs(sortedBy.valueOf(cost));
  const found = costs.filter(isWanted).sort((a, b) => sizeOf(b) - sizeOf(a));
  const unlisted = found.splice(mostRows).length;
  element('functions', HTMLElement).replaceChildren(...found.map(makeFunctionRow));
  Object.assign(element('more', HTMLElement),
    {hidden: unlisted === 0, textContent: `Show ${unlisted} more`});
}

/** @param {Column} column */
function makeHeading(column) {
  const button = make('button', '', column.title);
  button.onclick = () => {
    sortedBy = column;
    fillTable();
  };
  return make('th', '', button);
}

/** @param {WorstFrame} worst */
function makeWorstFrame(worst) {
  const button = make('button', '',
    make('span', '', `${profile.replays[worst.replay].name}, frame ${worst.frame}`),
    make('b', 'number', tenths(worst.cpu)));
  button.onclick = () => chooseFrame(worst);
  return button;
}

element('suite', HTMLElement).textContent = `of ${counted(profile.now.frames, 'frame')}`;
element('troubles', HTMLElement).append(...profile.troubles.map((text) => make('p', '', text)));
element('figures', HTMLElement).append(
  makeFigure('headroom', ({worstCpu}) => `${tenths(1000 - worstCpu)}%`),
  makeFigure('cpu at worst', ({worstCpu}) => tenths(worstCpu)),
  makeFigure('cpu on average', ({meanCpu}) => tenths(meanCpu)),
  makeFigure('cycles a frame', ({cycles, frames}) => grouped(cycles / frames)));
element('worst', HTMLElement).append(...profile.worstFrames.map(makeWorstFrame));
element('headings', HTMLElement).replaceChildren(make('th', '', 'function'),
  ...shownColumns.map(makeHeading));
for (const id of ['inks', 'shades']) element(id, HTMLElement).hidden = !profile.old;
element('halted', HTMLElement).onchange = drawFlame;
element('more', HTMLElement).onclick = () => {
  mostRows = Infinity;
  fillTable();
};
search.oninput = () => {
  drawFlame();
  fillTable();
};
addEventListener('resize', drawPlot);
matchMedia('(prefers-color-scheme: light)').onchange = () => {
  colours.clear();
  drawPlot();
};
startPlot();
chooseFrame(profile.worstFrames[0]);
drawFlame();
fillTable();
/** @type {HTMLElement} */ (document.querySelector('main')).setAttribute('aria-busy', 'false');

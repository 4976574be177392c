// This lists the files and the functions, and follows the page's address.
/* global coverage, NOUNS, element, make, breakable, counted */
/* global linkTo, showFile, showLine, turnToGap */
'use strict';

const MOST_FUNCTIONS_LISTED = 500;

const search = element('search', HTMLInputElement);
/** @type {SourceFile} */
let shownFile;
let shownLine = 0;

/** @param {Share} share */
function makeMeter({run, all}) {
  const tone = run >= 0.8 * all ? 'good' : run >= all / 2 ? 'warn' : 'bad';
  const meter = make('span', `meter ${tone}`);
  meter.style.setProperty('--share', `${all > 0 ? 100 * run / all : 0}%`);
  return meter;
}

/** @param {SourceFile} file */
function makeFileLink(file) {
  const link = make('a', '', make('span', 'name', ...breakable(file.path)),
    make('span', 'number', file.totals.lines.percent), makeMeter(file.totals.lines));
  link.setAttribute('href', linkTo(file));
  link.setAttribute('aria-current', String(file === shownFile));
  return link;
}

/** @param {SourceFunction & {file: SourceFile}} found */
function makeFunctionLink({file, name, line, isRun}) {
  const link = make('a', isRun ? 'run' : 'missed', make('span', 'name', ...breakable(name)),
    make('span', 'quiet', `${file.path.replace(/.*\//, '')}:${line}`));
  link.setAttribute('href', linkTo(file, line));
  return link;
}

function fillLists() {
  const wanted = search.value.trim().toLowerCase();
  const matches = (/** @type {string} */ name) => name.toLowerCase().includes(wanted);
  const files = coverage.files.filter(({path}) => matches(path));
  const functions = coverage.files
    .flatMap((file) => file.functions.map((each) => ({file, ...each})))
    .filter(({name, isRun}) => wanted ? matches(name) : !isRun);
  element('files-title', HTMLElement).textContent = `Files (${files.length})`;
  element('files', HTMLElement).replaceChildren(...files.map(makeFileLink));
  element('functions-title', HTMLElement).textContent =
      `${wanted ? 'Functions' : 'Functions that no replay runs'} (${functions.length})`;
  const unlisted = functions.splice(MOST_FUNCTIONS_LISTED).length;
  element('functions', HTMLElement).replaceChildren(...functions.map(makeFunctionLink),
    unlisted > 0 ? make('p', 'quiet', `and ${unlisted} more, which a search finds`) : '');
}

function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const named = coverage.files.find(({path}) => path === address.get('file'));
  const gapOf = (/** @type {SourceFile} */ {totals: {lines}}) => lines.all - lines.run;
  const file = named || coverage.files.reduce((a, b) => gapOf(b) > gapOf(a) ? b : a);
  const main = /** @type {HTMLElement} */ (document.querySelector('main'));
  shownLine = Number(address.get('line'));
  if (file !== shownFile) {
    showFile(shownFile = file);
    for (const link of element('files', HTMLElement).children) {
      link.setAttribute('aria-current', String(link.getAttribute('href') === linkTo(file)));
    }
  }
  if (named && !shownLine) main.scrollIntoView();
  showLine(file, shownLine);
  main.setAttribute('aria-busy', 'false');
}

/** @param {string} hash */
function goTo(hash) {
  if (hash !== location.hash) history.pushState(null, '', hash);
  followAddress();
}

/** @param {MouseEvent} event */
function onClick({target}) {
  if (!(target instanceof Element)) return;
  const link = target.closest('a');
  const row = target.closest('[data-line]');
  // A link to where the page already is changes no address, but should still bring that into view.
  if (link && link.hash === location.hash) followAddress();
  if (!link && row instanceof HTMLElement && String(getSelection()) === '') {
    goTo(linkTo(shownFile, Number(row.dataset.line)));
  }
}

element('suite', HTMLElement).textContent =
    `of ${counted(coverage.plays.filter(({isReplay}) => isReplay).length, 'replay')}`;
element('troubles', HTMLElement).append(...coverage.troubles.map((text) => make('p', '', text)));
for (const noun of NOUNS) {
  const share = coverage.totals[noun];
  element('figures', HTMLElement).append(make('div', '', noun, make('b', '', share.percent),
    make('span', 'number', `${share.run} of ${share.all}`), makeMeter(share)));
}
search.oninput = fillLists;
element('list', HTMLElement).onclick = () => scrollTo(0, 0);
element('previous', HTMLElement).onclick = () => turnToGap(shownFile, shownLine, -1);
element('next', HTMLElement).onclick = () => turnToGap(shownFile, shownLine, 1);
addEventListener('keydown', ({key, target, ctrlKey, metaKey, altKey}) => {
  if (target === search || ctrlKey || metaKey || altKey) return;
  if (key === 'n' || key === 'p') turnToGap(shownFile, shownLine, key === 'n' ? 1 : -1);
});
addEventListener('click', onClick);
addEventListener('hashchange', followAddress);
fillLists();
followAddress();

// This shows one file, and what runs the chosen line.
/* global coverage, NOUNS, element, make, breakable, counted, makeAdvice, colouredLines */
/* exported linkTo, showFile, showLine, turnToGap */
'use strict';

/**
 * @param {SourceFile} file
 * @param {number} [line]
 */
function linkTo(file, line) {
  return `#${new URLSearchParams({file: file.path, ...(line ? {line: String(line)} : {})})}`;
}

/** @param {Line} line */
function stateOf([, list, waysRun, ways]) {
  const {count, replays} = coverage.visitLists[list];
  if (count === 0) return 'missed';
  if (waysRun < ways) return 'partial';
  return replays === 0 ? 'setup' : 'run';
}

/** @param {(Node | string)[]} pieces */
function makeCode([first = '', ...rest]) {
  const blanks = typeof first === 'string' ? first.replace(/\S[^]*/, '') : '';
  const code = make('code', '', make('span', 'indent', blanks),
    typeof first === 'string' ? first.slice(blanks.length) : first, ...rest);
  code.style.setProperty('--indent', String(Math.min(blanks.length, 48)));
  return code;
}

/**
 * @param {SourceFile} file
 * @param {number} number
 * @param {Line | undefined} line
 * @param {(Node | string)[]} pieces
 */
function makeRow(file, number, line, pieces) {
  const label = make(line ? 'a' : 'span', '', String(number));
  const mark = make('span', 'mark');
  const row = make('div', 'line', label, mark, makeCode(pieces));
  row.id = `line-${number}`;
  if (!line) return row;
  const state = stateOf(line);
  const [, list, waysRun, ways] = line;
  // Each state has a mark too, for a reader who cannot tell the colours apart.
  mark.textContent = {missed: '✗', partial: `${waysRun}/${ways}`, setup: 'set-up',
    run: `✓ ${coverage.visitLists[list].replays}`}[state];
  label.setAttribute('href', linkTo(file, number));
  row.classList.add(state);
  row.dataset.line = String(number);
  return row;
}

/** @param {SourceFile} file */
function showFile(file) {
  element('path', HTMLElement).replaceChildren(...breakable(file.path));
  element('counts', HTMLElement).textContent = NOUNS
    .map((noun) => `${file.totals[noun].run} of ${file.totals[noun].all} ${noun}`).join(', ');
  Object.assign(element('missing', HTMLElement),
    {hidden: !file.whyMissing, textContent: `The source is not shown, as ${file.whyMissing}.`});
  const lines = new Map(file.lines.map((line) => [line[0], line]));
  const names = new Map(file.functions.map(({line, name}) => [line, name]));
  const text = colouredLines(file.text);
  const numbers = new Set([...text.map((_, index) => index + 1), ...lines.keys(), ...names.keys()]);
  const rows = document.createDocumentFragment();
  for (const number of [...numbers].sort((a, b) => a - b)) {
    const pieces = text[number - 1] || [names.get(number) || ''];
    rows.append(makeRow(file, number, lines.get(number), pieces));
  }
  element('source', HTMLElement).replaceChildren(rows);
}

/** @param {Visit} visit */
function makeCommands([play, frame, player]) {
  const {shellWord, isReplay, players} = coverage.plays[play];
  if (!isReplay || frame === 0) return [make('p', 'quiet', 'This comes before frame 1.')];
  const moment = `${shellWord} --at ${frame}${coverage.options}`;
  const seat = players > 1 ? ` --player ${player}` : '';
  return [makeAdvice({text: 'Debug', command: `framelock debug ${moment}${seat}`}),
    makeAdvice({text: 'Watch', command: `framelock-gba play --replay ${moment}`})];
}

/** @param {Visit[]} visits */
function makeChoices(visits) {
  const commands = make('div', '');
  const buttons = visits.map((visit) => {
    const [play, frame, player] = visit;
    const {name, players} = coverage.plays[play];
    const when = (frame > 0 ? ` frame ${frame}` : '') + (players > 1 ? `, player ${player}` : '');
    const button = make('button', '', name, make('span', 'quiet number', when));
    button.onclick = () => {
      for (const each of buttons) each.setAttribute('aria-pressed', String(each === button));
      commands.replaceChildren(...makeCommands(visit));
    };
    return button;
  });
  buttons[0].click();
  return [Object.assign(make('div', '', ...buttons), {id: 'choices'}), commands];
}

/**
 * @param {SourceFile} file
 * @param {Line} line
 */
function makeVisits(file, [number, list, waysRun, ways]) {
  const {count, replays, soonest} = coverage.visitLists[list];
  const verdict = count === 0 ? 'No replay runs this line.' :
    replays === 0 ? 'Only start-up or a set-up runs this line.' :
      `${counted(replays, 'replay')} ${replays === 1 ? 'runs' : 'run'} this line.`;
  const branches = count > 0 && ways > 0 ? ` Branches run: ${waysRun} of ${ways}.` : '';
  const panel = make('div', '', make('p', '', make('b', '', verdict), branches),
    ...(count > 0 ? makeChoices(soonest) : []));
  if (count > soonest.length) {
    panel.append(make('p', 'quiet', `These get there soonest. For all ${count}, add `,
      make('code', '', `--who ${file.path}:${number}`), '.'));
  }
  return Object.assign(panel, {id: 'visits'});
}

/**
 * @param {SourceFile} file
 * @param {number} number Is 0 for none.
 */
function showLine(file, number) {
  for (const old of document.querySelectorAll('#visits')) old.remove();
  for (const old of document.querySelectorAll('.line[aria-current]')) {
    old.removeAttribute('aria-current');
  }
  const row = document.getElementById(`line-${number}`);
  if (!row) return;
  row.setAttribute('aria-current', 'true');
  const line = file.lines.find(([each]) => each === number);
  if (line) row.after(makeVisits(file, line));
  row.scrollIntoView({block: 'nearest'});
}

/**
 * Goes to the next stretch of lines that are not run, in this file or in another.
 * @param {SourceFile} file
 * @param {number} number
 * @param {1 | -1} way
 */
function turnToGap(file, number, way) {
  const gaps = coverage.files.flatMap((each, index) => each.lines
    .filter((line, place) => stateOf(line) === 'missed' &&
        (place === 0 || stateOf(each.lines[place - 1]) !== 'missed'))
    .map(([line]) => ({index, line})));
  if (way < 0) gaps.reverse();
  const here = coverage.files.indexOf(file);
  const gap = gaps.find(({index, line}) => way * (index - here || line - number) > 0) || gaps[0];
  if (gap) location.hash = linkTo(coverage.files[gap.index], gap.line);
}

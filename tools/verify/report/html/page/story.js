// This shows what happened to one replay, and what to do next.
/* global report, element, make, breakable, fold, makeAdvice */
/* exported tellStory */
'use strict';

const NOTES_IN_VIEW = 5;

/** @param {Story['notes']} notes */
function makeNotes(notes) {
  const isResult = (/** @type {{label: string}} */ {label}) => Number(label === 'result');
  const rows = [...notes].sort((a, b) => isResult(b) - isResult(a)).map(({label, text}) =>
    make('p', 'note', make('span', 'quiet', label),
      make('span', '', label === 'result' ? text.replace(/\. /g, '\n') : text)));
  if (rows.length <= NOTES_IN_VIEW) return rows;
  const rest = rows.splice(NOTES_IN_VIEW - 1);
  return [...rows, fold(`${rest.length} more`, rest)];
}

/**
 * @param {SourceExcerpt} excerpt
 * @param {number} index
 */
function makeSource({place, line, firstLine, lines, whyMissing}, index) {
  const rows = lines.map((text, i) => make(firstLine + i === line ? 'mark' : 'div', '',
    make('span', 'quiet', String(firstLine + i)), text));
  const body = whyMissing ? make('p', 'quiet', `The source is not shown, as ${whyMissing}.`) :
    Object.assign(make('div', 'excerpt', ...rows), {tabIndex: 0});
  return fold(make('code', '', ...breakable(place)), [body], index === 0);
}

/**
 * Returns which of x and y the track lacks.
 * @param {Track} track
 */
function lackOf(track) {
  return ['x', 'y'].filter((axis) => !track.has(axis)).join(' or ');
}

/**
 * Makes notices about what the page does not show of the replay.
 * @param {Replay} replay
 * @param {Scene | undefined} scene
 */
function makeNotices({frames, shellWord}, scene) {
  const view = (/** @type {string} */ text, options = '') =>
    makeAdvice({text, command: `framelock view ${shellWord}${options} -o view.html`});
  if (!scene) return frames > 0 ? [view('Not drawn, to keep this page small:')] : [];
  const {now: [now], golden: [golden], length} = scene;
  const {firstFrame, divergence, failures, pictureChanges} = scene.recording;
  const notices = [];
  if (length < frames) {
    const text = `Frames ${firstFrame} to ${firstFrame + length - 1} are drawn.`;
    const trouble = divergence || failures[0] || pictureChanges[0];
    const missed = trouble ? Math.max(trouble.frame, 1) : firstFrame;
    notices.push(missed >= firstFrame && missed < firstFrame + length ?
      (report.isSuite ? view(`${text} For more:`) : make('p', '', text)) :
      view(`${text} For the ${divergence ? 'divergence' : 'failure'}:`, ` --from ${missed}`));
  }
  if (lackOf(now)) {
    notices.push(make('p', '', `The game has no column ${lackOf(now)}, so no path is drawn.`));
  } else if (golden && lackOf(golden)) {
    notices.push(make('p', '', `The golden lacks ${lackOf(golden)}, so it has no path.`));
  }
  return notices;
}

/**
 * @param {Replay} replay
 * @param {Scene | undefined} scene
 */
function tellStory(replay, scene) {
  const {comment, headline, notes, sources, advice} = replay.story;
  const {label, tone, meaning} = report.badges[replay.badge];
  element('story', HTMLElement).className = tone;
  element('name', HTMLElement).replaceChildren(...breakable(replay.name));
  Object.assign(element('badge', HTMLElement),
    {className: 'badge', textContent: label, title: meaning});
  element('comment', HTMLElement).textContent = comment;
  element('headline', HTMLElement).textContent = headline;
  element('notes', HTMLElement).replaceChildren(...makeNotes(notes));
  element('sources', HTMLElement).replaceChildren(...sources.map(makeSource));
  element('advice', HTMLElement).replaceChildren(...(advice ? [makeAdvice(advice)] : []));
  element('notice', HTMLElement).replaceChildren(...makeNotices(replay, scene));
}

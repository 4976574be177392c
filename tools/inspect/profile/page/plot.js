// This plots the cpu of one replay, and tells of the chosen frame.
/* global profile, element, make, makeAdvice, clamp, colourOf, sizedContext, grouped, tenths */
/* exported chooseFrame, drawPlot, startPlot */
'use strict';

const FULL_CPU = 1000;
const MARGINS = {left: 36, right: 12, top: 12, bottom: 22};
const FUNCTIONS_OF_A_FRAME = 6;

const canvas = element('plot', HTMLCanvasElement);
const replayMenu = element('replay', HTMLSelectElement);
let chosenPoint = 0;

function shownPlot() {
  return profile.now.plots[Number(replayMenu.value)];
}

/** @param {number} frame */
function xOf(frame) {
  const {frames} = shownPlot();
  const span = frames[frames.length - 1] - frames[0];
  const share = span > 0 ? (frame - frames[0]) / span : 0.5;
  return MARGINS.left + share * (canvas.clientWidth - MARGINS.left - MARGINS.right);
}

function drawPlot() {
  const context = sizedContext(canvas);
  const now = shownPlot();
  const old = profile.old ? profile.old.plots[Number(replayMenu.value)] : {frames: [], cpu: []};
  const peak = Math.max(1, ...now.cpu, ...old.cpu);
  const magnitude = 10 ** Math.floor(Math.log10(peak));
  const step = peak <= 4 * magnitude ? magnitude : 2 * magnitude;
  const top = Math.ceil(peak / step) * step;
  const bottom = canvas.clientHeight - MARGINS.bottom;
  const yOf = (/** @type {number} */ cpu) => bottom - cpu / top * (bottom - MARGINS.top);

  context.textAlign = 'right';
  for (const cpu of [...Array(top / step + 1).keys()].map((index) => index * step)) {
    context.fillStyle = colourOf('line');
    context.fillRect(MARGINS.left, Math.round(yOf(cpu)), canvas.clientWidth, 1);
    context.fillStyle = colourOf('quiet');
    context.fillText(String(cpu / 10), MARGINS.left - 6, yOf(cpu));
  }
  context.fillText(`frame ${now.frames[now.frames.length - 1]}`, canvas.clientWidth - MARGINS.right,
    bottom + 12);
  context.textAlign = 'left';
  context.fillText(String(now.frames[0]), MARGINS.left, bottom + 12);
  context.fillStyle = colourOf('bad');
  context.fillRect(MARGINS.left, Math.round(yOf(FULL_CPU)), canvas.clientWidth, 1);

  context.lineWidth = 2;
  context.lineJoin = 'round';
  for (const [{frames, cpu}, ink] of /** @type {const} */ ([[old, 'golden'], [now, 'now']])) {
    context.strokeStyle = colourOf(ink);
    context.beginPath();
    frames.forEach((frame, index) => context.lineTo(xOf(frame), yOf(cpu[index])));
    context.stroke();
  }

  const x = xOf(now.frames[chosenPoint]);
  context.fillStyle = colourOf('text');
  context.fillRect(Math.round(x), MARGINS.top, 1, bottom - MARGINS.top);
  context.beginPath();
  context.arc(x, yOf(now.cpu[chosenPoint]), 3.5, 0, 2 * Math.PI);
  context.fill();
}

/** @param {number} point */
function choosePoint(point) {
  const replay = Number(replayMenu.value);
  const {frames, cpu} = shownPlot();
  chosenPoint = clamp(point, 0, frames.length - 1);
  drawPlot();
  tellOfFrame(replay, frames[chosenPoint], cpu[chosenPoint]);
}

/**
 * @param {number} replay
 * @param {number} frame
 * @param {number} cpu
 */
function tellOfFrame(replay, frame, cpu) {
  const moment = `${profile.replays[replay].shellWord} --at ${frame}${profile.options}`;
  element('moment', HTMLElement).replaceChildren(
    make('p', '', make('b', '', `Frame ${frame}`), `: cpu ${tenths(cpu)}`),
    makeAdvice({text: 'Profile', command: `framelock profile ${moment}`}),
    makeAdvice({text: 'Debug', command: `framelock debug ${moment}`}));
  const worst = profile.worstFrames.find((each) => each.replay === replay && each.frame === frame);
  profile.worstFrames.forEach((each, index) => {
    element('worst', HTMLElement).children[index].setAttribute('aria-pressed', `${each === worst}`);
  });
  element('spent', HTMLElement).replaceChildren(
    ...(worst ? worst.cycles : []).slice(0, FUNCTIONS_OF_A_FRAME).map(([index, cycles]) =>
      make('p', '', make('span', 'name', profile.functions[index].name),
        make('span', 'number', grouped(cycles)))));
}

/**
 * Returns the point of the plot that has the least of something.
 * @param {(frame: number, point: number) => number} measure
 */
function pointOfLeast(measure) {
  const measures = shownPlot().frames.map(measure);
  return measures.indexOf(Math.min(...measures));
}

/** @param {WorstFrame} worst */
function chooseFrame({replay, frame, cpu}) {
  replayMenu.value = String(replay);
  choosePoint(pointOfLeast((each) => Math.abs(each - frame)));
  // A long replay's plot may lack this very frame.
  tellOfFrame(replay, frame, cpu);
}

function startPlot() {
  profile.replays.forEach(({name}, index) => {
    if (profile.now.plots[index].frames.length > 0) replayMenu.add(new Option(name, String(index)));
  });
  replayMenu.onchange = () => choosePoint(pointOfLeast((_, point) => -shownPlot().cpu[point]));
  canvas.onpointerdown = canvas.onpointermove = ({buttons, offsetX}) => {
    if (buttons > 0) choosePoint(pointOfLeast((frame) => Math.abs(xOf(frame) - offsetX)));
  };
  canvas.onkeydown = ({key}) => {
    if (key === 'ArrowLeft') choosePoint(chosenPoint - 1);
    if (key === 'ArrowRight') choosePoint(chosenPoint + 1);
  };
}

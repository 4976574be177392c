// Two columns against time, for one player.
/* global colourOf, seriesOf, sizedContext */
/* exported drawPlots, plotIndexAt */
'use strict';

const PLOT_LEFT = 72;
const PLOT_MARGIN = 8;

/** @param {HTMLCanvasElement} canvas */
function plotWidth(canvas) {
  return canvas.clientWidth - PLOT_LEFT - PLOT_MARGIN;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 * @param {number} x In CSS pixels.
 */
function plotIndexAt(canvas, scene, x) {
  return Math.round((x - PLOT_LEFT) / plotWidth(canvas) * (scene.length - 1));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} name The column.
 * @param {Record<string, Track | undefined>} tracks By colour.
 * @param {{top: number, height: number, xOf: (index: number) => number, right: number}} box
 */
function drawPlot(context, name, tracks, {top, height, xOf, right}) {
  const series = Object.entries(tracks).map(([colour, track]) => (
    {colour, values: seriesOf(track, name).numbers}));
  let [low, high] = [0, 0];
  for (const {values} of series) {
    for (const value of values.filter(Number.isFinite)) {
      [low, high] = [Math.min(low, value), Math.max(high, value)];
    }
  }
  // Down is positive, as it is in the level.
  const yOf = (/** @type {number} */ value) => {
    const share = (value - low) / (high - low || 1);
    return top + height * (name === 'vy' ? share : 1 - share);
  };

  context.fillStyle = colourOf('line');
  context.fillRect(PLOT_LEFT, yOf(0), right - PLOT_LEFT, 1);
  context.fillStyle = colourOf('quiet');
  context.textAlign = 'right';
  for (const value of new Set([low, high])) {
    context.fillText(value.toFixed(2), PLOT_LEFT - 6, yOf(value));
  }
  context.textAlign = 'left';
  context.fillText(name, PLOT_MARGIN, top + height / 2);

  for (const {colour, values} of series) {
    context.strokeStyle = colourOf(colour);
    context.beginPath();
    values.forEach((value, index) => context.lineTo(xOf(index), yOf(value)));
    context.stroke();
  }
}

/**
 * The speeds, or else the first numbers that there are.
 * @param {Track} track
 */
function plottedColumns(track) {
  const numeric = [...track.keys()].filter(
    (name) => seriesOf(track, name).numbers.some(Number.isFinite));
  return [...new Set([...['vx', 'vy'].filter((name) => track.has(name)), ...numeric])].slice(0, 2);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 * @param {{index: number, seat: number}} cursor
 */
function drawPlots(canvas, scene, {index, seat}) {
  const context = sizedContext(canvas);
  context.font = '11px system-ui, sans-serif';
  context.textBaseline = 'middle';
  context.lineWidth = 1.5;
  const step = plotWidth(canvas) / Math.max(1, scene.length - 1);
  const xOf = (/** @type {number} */ at) => PLOT_LEFT + at * step;
  const half = canvas.clientHeight / 2;
  plottedColumns(scene.now[seat]).forEach((name, row) => {
    drawPlot(context, name, {golden: scene.golden[seat], now: scene.now[seat]}, {
      top: row * half + PLOT_MARGIN,
      height: half - 2 * PLOT_MARGIN,
      xOf,
      right: PLOT_LEFT + plotWidth(canvas),
    });
  });

  const {divergence, failedExpectFrames, firstFrame} = scene.recording;
  const mark = (/** @type {string} */ colour, /** @type {number} */ at) => {
    context.fillStyle = colourOf(colour);
    if (at >= 0) context.fillRect(xOf(at), 0, 1, canvas.clientHeight);
  };
  mark('text', index);
  for (const frame of failedExpectFrames) mark('bad', frame - firstFrame);
  if (divergence) mark('diverges', divergence.frame - firstFrame);
}

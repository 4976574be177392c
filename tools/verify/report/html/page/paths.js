// This draws a player's path and body.
/* global placeAt */
/* exported strokePath, strokeFaintly, drawBody */
'use strict';

/**
 * Draws the path of the feet, with gaps at its breaks and where they cannot be read.
 * @param {CanvasRenderingContext2D} context
 * @param {Route} route
 * @param {number} end
 */
function strokePath(context, {x, y, breaks}, end) {
  // A step too short to see is left out, which keeps a long replay quick to play.
  const shortest = context.lineWidth / 2;
  const count = Math.min(end, x.length);
  context.beginPath();
  for (let i = 0, drawn = 0; i < count; ++i) {
    const isBroken = i === 0 || breaks.has(i) || Number.isNaN(x[i - 1] + y[i - 1]);
    const step = Math.abs(x[i] - x[drawn]) + Math.abs(y[i] - y[drawn]);
    if (isBroken) context.moveTo(x[i], y[i]);
    else if (step >= shortest || i === count - 1) context.lineTo(x[i], y[i]);
    else continue;
    drawn = i;
  }
  context.stroke();
}

/**
 * Draws the whole route, including the frames yet to come.
 * @param {CanvasRenderingContext2D} context
 * @param {Route} route
 */
function strokeFaintly(context, route) {
  context.globalAlpha = 0.5;
  strokePath(context, route, Infinity);
  context.globalAlpha = 1;
}

/**
 * A dead player's body is crossed out.
 * @param {CanvasRenderingContext2D} context
 * @param {Route} route
 * @param {number} index
 * @param {{width: number, height: number}} size
 */
function drawBody(context, route, index, {width, height}) {
  const {x, y, isDead} = placeAt(route, index);
  if (!Number.isFinite(x + y)) return;
  const [left, top] = [x - width / 2, y - height];
  context.beginPath();
  context.rect(left, top, width, height);
  if (isDead) {
    context.lineTo(left + width, y);
    context.moveTo(left, y);
    context.lineTo(left + width, top);
  } else {
    context.globalAlpha = 0.45;
    context.fill();
    context.globalAlpha = 1;
  }
  context.stroke();
}

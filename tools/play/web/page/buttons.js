// The console's buttons are those that any keyboard, gamepad or finger holds.

import {call} from './remote_core.js';

/** Each is a bit, in the console's own order. */
export const BUTTONS = {
  A: 1, B: 2, Select: 4, Start: 8, Right: 16, Left: 32, Up: 64, Down: 128, R: 256, L: 512,
};

/** @typedef {keyof typeof BUTTONS} Button */

const held = {keyboard: 0, gamepads: 0, touch: 0};
let sent = 0;

/**
 * @param {keyof typeof held} device
 * @param {number} buttons
 */
export function hold(device, buttons) {
  held[device] = buttons;
  const all = held.keyboard | held.gamepads | held.touch;
  if (all !== sent) call('hold', sent = all);
}

/** @param {Iterable<number>} parts */
export function union(parts) {
  return [...parts].reduce((all, part) => all | part, 0);
}

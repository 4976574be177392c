// Fingers press the console's buttons. Where a finger is decides what it holds, so it can slide.

import {BUTTONS, hold, union} from './buttons.js';
import {element, elements, setMode} from './dom.js';
import {onPanelChange} from './panels.js';

// These are in CSS pixels. The reach lets a thumb between A and B hold both.
const REACH = 14;
const DEAD_ZONE = 10;
// A direction is held within 60 degrees of its axis, so diagonals are half as wide as the rest.
const LEAST_COSINE = 0.5;

const pad = element('touch-pad');
const dPad = element('d-pad');

/** @type {Map<number, {isOnDPad: boolean, buttons: number}>} */
const fingers = new Map();

/** @param {HTMLElement} control */
function buttonOf(control) {
  return BUTTONS[/** @type {import('./buttons.js').Button} */ (control.dataset.button)];
}

/**
 * Returns how far a point is outside a control with fully rounded ends.
 * @param {HTMLElement} control
 * @param {PointerEvent} point
 */
function distanceTo(control, {clientX, clientY}) {
  const {left, right, top, height} = control.getBoundingClientRect();
  const radius = height / 2;
  const x = Math.max(left + radius, Math.min(clientX, right - radius));
  return Math.hypot(clientX - x, clientY - top - radius) - radius;
}

/** @param {PointerEvent} point */
function directionsAt({clientX, clientY}) {
  const {left, top, width, height} = dPad.getBoundingClientRect();
  const [x, y] = [clientX - left - width / 2, clientY - top - height / 2];
  const distance = Math.hypot(x, y);
  if (distance < DEAD_ZONE) return 0;
  const least = distance * LEAST_COSINE;
  return (x < -least ? BUTTONS.Left : x > least ? BUTTONS.Right : 0) |
      (y < -least ? BUTTONS.Up : y > least ? BUTTONS.Down : 0);
}

/** @param {PointerEvent} point */
function buttonsAt(point) {
  return union(elements(':scope > [data-button]', pad)
    .filter((control) => distanceTo(control, point) < REACH).map(buttonOf));
}

function apply() {
  const buttons = union([...fingers.values()].map((finger) => finger.buttons));
  hold('touch', buttons);
  for (const control of elements('[data-button]', pad)) {
    control.classList.toggle('is-held', (buttons & buttonOf(control)) !== 0);
  }
}

/** @param {PointerEvent} event */
function move(event) {
  const finger = fingers.get(event.pointerId);
  if (!finger) return;
  const buttons = buttonsAt(event);
  // A thumb that drifts off the D-pad goes on steering, until it meets a button.
  finger.isOnDPad = buttons === 0 && (finger.isOnDPad || distanceTo(dPad, event) < 2 * REACH);
  finger.buttons = finger.isOnDPad ? directionsAt(event) : buttons;
  apply();
}

/** @param {PointerEvent} event */
function lift(event) {
  if (fingers.delete(event.pointerId)) apply();
}

function releaseAll() {
  fingers.clear();
  apply();
}

export function setUpTouchPad() {
  setMode('has-touch', matchMedia('(pointer: coarse)').matches);
  addEventListener('pointerup', (event) => {
    if (event.pointerType === 'touch') setMode('has-touch', true);
    lift(event);
  });
  addEventListener('pointercancel', lift);
  addEventListener('pointermove', move);
  pad.onpointerdown = (event) => {
    fingers.set(event.pointerId, {isOnDPad: false, buttons: 0});
    move(event);
  };
  // These would select, zoom or open a menu under a thumb that rests or taps twice.
  pad.oncontextmenu = (event) => event.preventDefault();
  pad.addEventListener('touchstart', (event) => event.preventDefault(), {passive: false});
  addEventListener('blur', releaseAll);
  onPanelChange(releaseAll);
}

// Any gamepad presses the console's buttons, or moves about a panel.

import {BUTTONS, hold, union} from './buttons.js';
import {setMode} from './dom.js';
import {closePanel, moveFocus, openPanel, shownPanel} from './panels.js';
import {wakeSound} from './sound.js';

const {A, B, Select, Start, Right, Left, Up, Down, R, L} = BUTTONS;
const MENU = 1 << 10;

// These are in the order of the standard mapping.
const MAPPING = [A, B, 0, MENU, L, R, 0, 0, Select, Start, 0, 0, Up, Down, Left, Right, MENU];
const STICK_THRESHOLD = 0.5;
const POLL_MS = 4;

let previous = 0;
// A button that closed a panel must not also act in the game.
let spent = 0;
let timer = 0;

/** @param {Gamepad | null} gamepad */
function buttonsOf(gamepad) {
  if (!gamepad) return 0;
  const [x, y] = gamepad.axes;
  return union(gamepad.buttons.map(({pressed}, index) => pressed ? MAPPING[index] : 0)) |
      (x < -STICK_THRESHOLD ? Left : x > STICK_THRESHOLD ? Right : 0) |
      (y < -STICK_THRESHOLD ? Up : y > STICK_THRESHOLD ? Down : 0);
}

/**
 * @param {Element | null} control
 * @param {1 | -1} direction
 */
function adjustOrMove(control, direction) {
  if (control instanceof HTMLSelectElement) {
    control.selectedIndex = (control.selectedIndex + direction + control.length) % control.length;
  } else if (control instanceof HTMLInputElement && control.type === 'range') {
    control.stepUp(direction);
    control.dispatchEvent(new Event('input'));
  } else {
    moveFocus(direction);
  }
}

/** @param {number} buttons These have just gone down. */
function pressInPanel(buttons) {
  const control = document.activeElement;
  if (buttons & (Up | Down)) moveFocus(buttons & Up ? -1 : 1);
  else if (buttons & (Left | Right)) adjustOrMove(control, buttons & Left ? -1 : 1);
  else if (buttons & (B | MENU)) closePanel();
  else if (buttons & (A | Start) && control instanceof HTMLElement) control.click();
}

function poll() {
  const buttons = document.hidden ? 0 : union([...navigator.getGamepads()].map(buttonsOf));
  const pressed = buttons & ~previous;
  previous = buttons;
  spent = shownPanel() ? buttons : spent & buttons;
  hold('gamepads', buttons & ~spent & ~MENU);
  if (!pressed) return;
  wakeSound();
  setMode('has-touch', false);
  if (shownPanel()) pressInPanel(pressed);
  else if (pressed & MENU) openPanel('menu');
}

export function setUpGamepads() {
  addEventListener('gamepadconnected', () => timer = timer || setInterval(poll, POLL_MS));
  // The timer slows down in a hidden tab.
  document.addEventListener('visibilitychange', () => timer && poll());
}

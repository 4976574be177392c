// Keys press the console's buttons, or move about a panel. They go by their place on the keyboard,
// whatever its layout.

import {BUTTONS, hold, union} from './buttons.js';
import {element, elements, make, makeButton, setMode, setText} from './dom.js';
import {closePanel, moveFocus, onPanelChange, openPanel, shownPanel} from './panels.js';
import {keepSetting, settings} from './storage.js';

/** @typedef {import('./buttons.js').Button} Button */

/**
 * These are the window's.
 * @type {Record<Button, string[]>}
 */
const DEFAULT_KEYS = {
  Up: ['ArrowUp'], Down: ['ArrowDown'], Left: ['ArrowLeft'], Right: ['ArrowRight'],
  A: ['KeyX', 'Space', 'ShiftRight'], B: ['KeyZ'], L: ['KeyA'], R: ['KeyS'],
  Start: ['Enter', 'NumpadEnter'], Select: ['Backspace'],
};
const ORDER = /** @type {Button[]} */ (Object.keys(DEFAULT_KEYS));

/** @type {Record<string, 1 | -1>} */
const FOCUS_KEYS = {ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1};
const CLICK_KEYS = ['Enter', ' '];

let keys = settings.get('keys', DEFAULT_KEYS);
/** @type {Map<string, number>} */
const pressed = new Map();
/** @type {Button | null} */
let rebinding = null;

/** @param {string} code */
function keyName(code) {
  return code.replace(/^(Key|Digit|Arrow)/, '').replace(/^Numpad/, 'Keypad ')
    .replace(/^(.+)(Left|Right)$/, '$2 $1');
}

export function describeKeys() {
  const [a, b, start] = [keys.A, keys.B, keys.Start].map(([code]) => keyName(code || 'No key'));
  return `${a} is A, ${b} is B and ${start} is Start. Esc opens the menu.`;
}

function showBindings() {
  setText(element('controls-text'), rebinding ?
    `Press the key for ${rebinding}, or Esc to keep it as it is.` :
    'Choose a button to give it another key.');
  elements('#bindings button').forEach((control, index) => {
    const button = ORDER[index];
    const names = button === rebinding ? '…' : keys[button].map(keyName).join(', ') || 'No key';
    control.setAttribute('aria-pressed', String(button === rebinding));
    control.replaceChildren(make('span', '', button), ' ', make('kbd', '', names));
  });
}

/** @param {Button | null} button */
function awaitKeyFor(button) {
  rebinding = button;
  showBindings();
}

/** @param {Record<Button, string[]>} changed */
function setKeys(changed) {
  keys = changed;
  keepSetting('keys', keys);
  awaitKeyFor(null);
}

/**
 * @param {Button} button
 * @param {string} code A button that loses its only key gets this button's old one.
 */
function bind(button, code) {
  const changed = {...keys};
  for (const other of ORDER) {
    const left = keys[other].filter((key) => key !== code);
    changed[other] = left.length > 0 ? left : keys[button].slice(0, 1);
  }
  setKeys({...changed, [button]: [code]});
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} It says whether the key was used, as the two below do.
 */
function pressInControls({code, repeat}) {
  if (!rebinding || repeat) return true;
  if (code === 'Escape' || code === 'Tab' || code === '') awaitKeyFor(null);
  else bind(rebinding, code);
  return code !== 'Tab';
}

/** @param {KeyboardEvent} event */
function pressInPanel({code, key, repeat, target}) {
  // A key that was held in the game must not work the panel that has just come up.
  if (repeat && [...CLICK_KEYS, 'Escape'].includes(key)) return true;
  if (code === 'Escape' || (code === 'KeyP' && !repeat && shownPanel() === 'menu')) {
    closePanel();
    return true;
  }
  if (!(code in FOCUS_KEYS)) return false;
  const isSideways = code === 'ArrowLeft' || code === 'ArrowRight';
  const owners = isSideways ? 'select, input:not([type=checkbox])' : 'select, #games input';
  if (target instanceof Element && target.matches(owners)) return false;
  moveFocus(FOCUS_KEYS[code]);
  return true;
}

/** @param {KeyboardEvent} event */
function pressInGame({code, key, repeat, target}) {
  // Tab leads to the bar, whose buttons these two keys press.
  if (target instanceof HTMLButtonElement && CLICK_KEYS.includes(key)) return false;
  const button = ORDER.find((name) => keys[name].includes(code));
  if (button) {
    hold('keyboard', union(pressed.set(code, BUTTONS[button]).values()));
    setMode('has-touch', false);
  } else if (code === 'Escape' || code === 'KeyP') {
    if (!repeat) openPanel('menu');
  } else if (code === 'KeyR') {
    if (!repeat && !element('restart').hidden) element('restart').click();
  } else {
    return false;
  }
  return true;
}

function releaseAll() {
  pressed.clear();
  hold('keyboard', 0);
}

export function setUpKeyboard() {
  addEventListener('keydown', (event) => {
    // The browser keeps its shortcuts, but Control or Alt may itself be a button's key.
    const isBound = (/** @type {string} */ modifier) => event.code.startsWith(modifier) ||
        [...pressed.keys()].some((code) => code.startsWith(modifier));
    if (event.metaKey || (event.ctrlKey && !isBound('Control')) ||
        (event.altKey && !isBound('Alt'))) return;
    const press = rebinding ? pressInControls : shownPanel() ? pressInPanel : pressInGame;
    if (press(event)) event.preventDefault();
  });
  addEventListener('keyup', ({code}) => {
    pressed.delete(code);
    hold('keyboard', union(pressed.values()));
  });
  // A key that is let go elsewhere sends no event here.
  addEventListener('blur', releaseAll);
  document.addEventListener('visibilitychange', releaseAll);
  onPanelChange(() => {
    releaseAll();
    awaitKeyFor(null);
  });

  element('bindings').append(...ORDER.map((button) => makeButton('', () => awaitKeyFor(button))));
  element('reset-keys').onclick = () => setKeys(DEFAULT_KEYS);
}

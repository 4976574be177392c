// Panels lie over the game, one at a time. A flow sets the base panel, and the player may open
// others above it.

import {element, elements, makeButton, setMode, setText, typedElement} from './dom.js';
import {step} from './flow.js';

/** @type {string | null} */
let base = 'message';
/** @type {{id: string, opener: Element | null}[]} */
let above = [];
/** @type {((id: string | null) => void)[]} */
const listeners = [];

export function shownPanel() {
  return above.length > 0 ? above[above.length - 1].id : base;
}

/** @param {(id: string | null) => void} listener */
export function onPanelChange(listener) {
  listeners.push(listener);
}

/** @param {Element | null} focused Without it, the focus goes to the panel's first choice. */
function show(focused = null) {
  const id = shownPanel();
  for (const panel of elements('section')) panel.hidden = panel.id !== id;
  element('panels').hidden = id === null;
  setMode('has-panel', id !== null);
  for (const listener of listeners) listener(id);
  const first = id === null ? element('stage') : elements('[data-first]', element(id))[0];
  const target = id !== null && focused instanceof HTMLElement ? focused : first;
  element('panels').scrollTop = 0;
  if (target) target.focus({preventScroll: true});
}

/** @param {string | null} id With null, the game has the page to itself. */
export function setBasePanel(id) {
  base = id;
  above = [];
  element('panels').removeAttribute('inert');
  show();
}

/** The panel stays in view until the next base panel, but takes no second choice. */
export function lockPanel() {
  element('panels').setAttribute('inert', '');
}

/** @param {string} id */
export function openPanel(id) {
  above.push({id, opener: document.activeElement});
  show();
}

export function closePanel() {
  const closed = above.pop();
  if (closed) show(closed.opener);
}

/**
 * Moves to another control of the panel, for arrow keys and gamepads.
 * @param {1 | -1} direction
 */
export function moveFocus(direction) {
  const controls = elements('section:not([hidden]) :is(button, input, select)')
    .filter((control) => control.offsetParent !== null);
  const index = controls.findIndex((control) => control === document.activeElement);
  const next = controls[(index + direction + controls.length) % controls.length];
  if (next) next.focus(/** @type {FocusOptions} */ ({focusVisible: true}));
}

/**
 * @param {string} title
 * @param {string} text
 * @param {HTMLElement[]} controls The first button among them gets the focus.
 */
export function showMessage(title, text, controls) {
  setText(element('message-title'), title);
  setText(element('message-text'), text);
  element('message-progress').hidden = true;
  element('message-choices').replaceChildren(...controls);
  const first = controls.find((control) => control instanceof HTMLButtonElement);
  if (first) first.dataset.first = '';
  setBasePanel('message');
}

/** @param {number} share From 0 to 1. */
export function showProgress(share) {
  Object.assign(typedElement('message-progress', HTMLProgressElement),
    {hidden: false, value: share});
}

export function makeLeaveButton(label = 'Main menu') {
  const button = makeButton(label, () => {});
  button.dataset.leave = '';
  return button;
}

/**
 * Shows a message until the player makes a choice, or leaves for the main menu.
 * @template {string} Choice
 * @param {string} title
 * @param {string} text
 * @param {Record<Choice, string>} labels
 * @param {HTMLElement[]} extras These follow the choices.
 * @returns {Promise<Choice>}
 */
export function ask(title, text, labels, extras = []) {
  return step(new Promise((resolve) => {
    const choices = /** @type {Choice[]} */ (Object.keys(labels)).map((choice, index) =>
      makeButton(labels[choice], () => resolve(choice), index === 0 ? 'primary' : ''));
    showMessage(title, text, [...choices, ...extras, makeLeaveButton()]);
  }));
}

for (const button of elements('[data-back]')) button.onclick = closePanel;
for (const button of elements('[data-opens]')) {
  button.onclick = () => openPanel(String(button.dataset.opens));
}

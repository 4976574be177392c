// Notices pass at the top of the page.

import {element, make} from './dom.js';

const MOST_SHOWN = 3;
const toasts = element('toasts');

/**
 * @param {HTMLElement} toast
 * @param {number} seconds
 */
function show(toast, seconds) {
  toasts.append(toast);
  const oldest = toasts.querySelector(':not(.warning)');
  if (oldest && toasts.children.length > MOST_SHOWN) oldest.remove();
  setTimeout(() => toast.remove(), seconds * 1000);
}

/** @param {string} text */
export function tell(text) {
  show(make('p', '', text), 4);
}

/** @param {string} text */
export function warn(text) {
  show(make('p', 'warning', text), 12);
}

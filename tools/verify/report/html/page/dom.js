// These find and make elements.
/* exported element, make, breakable, fold, makeAdvice, counted, clamp, colourOf, sizedContext */
'use strict';

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * Strings among the children become text, never markup.
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
function make(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * Lets a path or a name wrap between its words.
 * @param {string} name
 */
function breakable(name) {
  // A dot parts the words of a column's name, but a file keeps its ending.
  const words = name.replace(/[/_+]|\.(?!(replay|match|check|toml|golden|csv)\b)/g, '$&\n')
    .split('\n');
  return words.filter(Boolean).flatMap((word) => [word, make('wbr', '')]);
}

/**
 * @param {Node | string} summary
 * @param {(Node | string)[]} children
 */
function fold(summary, children, isOpen = false) {
  const details = make('details', '', make('summary', '', summary), ...children);
  details.toggleAttribute('open', isOpen);
  return details;
}

/** @param {{text: string, command: string}} advice */
function makeAdvice({text, command}) {
  const code = make('code', '', ...breakable(command));
  const copy = make('button', '', 'Copy');
  copy.onclick = async () => {
    await navigator.clipboard.writeText(command);
    copy.textContent = 'Copied';
  };
  // A page that came by plain HTTP has no clipboard.
  return make('p', 'advice', make('span', '', text), code, ...(isSecureContext ? [copy] : []));
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
function clamp(value, low, high) {
  return Math.max(low, Math.min(value, high));
}

/** @type {Map<string, string>} */
const colours = new Map();

/** @param {string} name A colour of the style sheet. */
function colourOf(name) {
  const colour = colours.get(name) ||
      getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
  colours.set(name, colour);
  return colour;
}

/**
 * Returns a cleared context that draws in CSS pixels on any display.
 * @param {HTMLCanvasElement} canvas
 */
function sizedContext(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = '11px system-ui, sans-serif';
  context.textBaseline = 'middle';
  return context;
}

// These find and make elements.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function typedElement(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export function element(id) {
  return typedElement(id, HTMLElement);
}

/**
 * @param {string} selector
 * @param {ParentNode} parent
 */
export function elements(selector, parent = document) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => unknown} onClick
 */
export function makeButton(label, onClick, className = '') {
  return Object.assign(make('button', className, label), {onclick: onClick});
}

/**
 * Makes a line of text above a fainter one. Neither can turn the direction of the other.
 * @param {string} title
 * @param {string} detail
 */
export function makeCaption(title, detail) {
  return make('div', '', make('bdi', '', title), make('small', '', detail));
}

/**
 * A screen reader repeats a live region whenever it is written, so this writes only a change.
 * @param {HTMLElement} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Tells the style sheets about the page's state.
 * @param {string} name
 * @param {boolean} isOn
 */
export function setMode(name, isOn) {
  document.body.classList.toggle(name, isOn);
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', {alpha: false}));
}

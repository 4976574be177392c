// What a test does with a page: it clicks, presses keys and reads, as a person would.
/* exported perform, say, press, text, texts, until, choose, shownTrace, inkOn, invalidStyles */
'use strict';

let said = '';

function say(line) {
  said += `${line}\n`;
}

function text(selector) {
  return document.querySelector(selector).textContent;
}

function texts(selector) {
  return [...document.querySelectorAll(selector)].map((found) => found.textContent);
}

function press(key, shiftKey = false) {
  document.body.dispatchEvent(new KeyboardEvent('keydown', {key, shiftKey, bubbles: true}));
}

async function until(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 5));
}

// Does something that opens a replay, and waits until that is drawn.
async function choose(action) {
  const row = document.querySelector('#fields tr');
  action();
  await until(() => !row.isConnected);
}

// The table's golden (1) or new (2) values, stepping through every frame, as rows of a trace.
function shownTrace(column) {
  press('Home');
  for (let frame = ''; frame !== text('#frame'); press('ArrowRight')) {
    frame = text('#frame');
    say(texts(`#fields td:nth-child(${column + 1})`).join(','));
  }
}

// Which of the style sheet's colours are on a canvas.
function inkOn(selector, names) {
  const canvas = document.querySelector(selector);
  const {data} = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  const found = new Set(new Uint32Array(data.buffer));
  return names.filter((name) => {
    const hex = getComputedStyle(document.body).getPropertyValue(`--${name}`).trim().slice(1);
    return found.has(parseInt(`ff${hex.match(/../g).reverse().join('')}`, 16));
  });
}

// The browser is the style sheet's linter: these are the declarations that it would ignore.
function invalidStyles() {
  const declarations = text('style').match(/[\w-]+: [^;{}]+(?=;)/g);
  return declarations.filter((declaration) => !CSS.supports(declaration));
}

// Chromium prints the page once it has loaded, which a frame that is still open puts off.
async function perform(steps) {
  const gate = document.body.appendChild(document.createElement('iframe')).contentDocument;
  gate.open();
  window.addEventListener('error', (event) => say(`error: ${event.message}`));
  window.addEventListener('unhandledrejection', (event) => say(`error: ${event.reason}`));
  await until(() => texts('#fields tr').length > 1);
  await steps().catch((error) => say(`error: ${error}`));
  document.body.setAttribute('data-said', btoa(unescape(encodeURIComponent(said))));
  gate.close();
}

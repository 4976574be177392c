// The list of cases, the devices that they run on, and ways to look at a page.
/* eslint-env node */
'use strict';

const DESKTOP = {name: 'a desktop', size: [1280, 800], pointer: 'mouse'};
const LAPTOP = {name: 'a small laptop', size: [1366, 650], pointer: 'mouse'};
const PHONE = {name: 'a phone', size: [390, 844], pointer: 'touch'};

const cases = [];

function it(name, devices, steps) {
  for (const device of devices) cases.push({name: `${name}, on ${device.name}`, device, steps});
}

// These run in the page.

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

// Those that are off the screen or covered.
function outOfView(selectors) {
  return selectors.filter((selector) => {
    const all = [...document.querySelectorAll(selector)];
    return all.length === 0 || all.some((found) => {
      const {left, right, top, bottom} = found.getBoundingClientRect();
      const middle = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
      return top < 0 || bottom > innerHeight || right > innerWidth || !found.contains(middle);
    });
  });
}

// The words of these elements that stand on two lines.
function brokenWords(selector) {
  return [...document.querySelectorAll(selector)].flatMap((found) => [...found.childNodes])
    .filter((node) => node instanceof Text)
    .flatMap((node) => [...node.data.matchAll(/[a-z]+/gi)].filter(({0: word, index}) => {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      return new Set([...range.getClientRects()].filter(({width}) => width > 0)
        .map(({top}) => top)).size > 1;
    }).map(([word]) => word));
}

function coloursOf(selector, property) {
  return [...document.querySelectorAll(selector)].map((found) => getComputedStyle(found)[property]);
}

// How far across a canvas its pixels of this colour reach, in CSS pixels. It is null with none.
function inkSpan(selector, name) {
  const canvas = document.querySelector(selector);
  const {data} = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  const hex = getComputedStyle(document.body).getPropertyValue(`--${name}`).trim().slice(1);
  const ink = parseInt(`ff${hex.match(/../g).reverse().join('')}`, 16);
  const columns = new Set();
  new Uint32Array(data.buffer).forEach((pixel, i) => {
    if (pixel === ink) columns.add(Math.floor(i % canvas.width / devicePixelRatio));
  });
  const [left, right] = [Math.min(...columns), Math.max(...columns)];
  return columns.size === 0 ? null : {left, right, gaps: right - left + 1 - columns.size};
}

// What the stage says that it names, in view and out of it.
function stageLabels() {
  const said = document.querySelector('#stage').getAttribute('aria-label');
  return said.replace(/^Each player's path\. ?/, '');
}

module.exports = {cases, it, DESKTOP, LAPTOP, PHONE, inkOn, inkSpan, outOfView, brokenWords,
  coloursOf, stageLabels};

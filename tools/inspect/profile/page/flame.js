// This draws the flame graph.
/* global profile, calls, element, make, clamp, grouped, signed, shareOf */
/* exported drawFlame, isWanted */
'use strict';

const NARROWEST_CALL = 0.001;  // of the graph's width
const NARROWEST_LABEL = 30;  // pixels

let zoomed = calls;

/** @param {Cost} cost */
function isWanted({name}) {
  return name.toLowerCase().includes(element('search', HTMLInputElement).value.toLowerCase());
}

/** @param {Call} call */
function calleesOf(call) {
  const showsHalted = element('halted', HTMLInputElement).checked;
  return [...call.callees.values()]
    .filter(({name, now}) => now.all > 0 && (showsHalted || name !== '(halted)'))
    .sort((a, b) => b.now.all - a.now.all);
}

/** @param {Call} call */
function widthOf(call) {
  return calleesOf(call).reduce((sum, {now}) => sum + now.all, call.now.own);
}

/**
 * Returns the cycles in and below the calls that the search finds, each counted once.
 * @param {Call} call
 * @returns {number}
 */
function cyclesFound(call) {
  if (call !== calls && isWanted(call)) return call.now.all;
  return calleesOf(call).reduce((sum, callee) => sum + cyclesFound(callee), 0);
}

/** @param {Call} call */
function pointAt(call) {
  const {name, place, now, old} = call;
  const cycles = widthOf(call);
  const change = profile.old && call !== calls ? `, ${signed(now.all - old.all)} since before` : '';
  element('pointed', HTMLElement).replaceChildren(
    make('span', 'name', name, make('span', 'quiet', ` ${place}`)),
    make('span', 'quiet', `${grouped(cycles)} cycles a frame (${shareOf(cycles)}), ` +
        `${grouped(now.own)} of its own${change}`));
}

/**
 * Returns a tone, and how many percent of it to use. They show the change, if there is an old
 * build, and else only tell neighbours apart.
 * @param {Call} call
 * @returns {[string, number]}
 */
function shadeOf({name, now, old, caller}) {
  if (!caller || name === '(halted)') return ['plain', 30];
  const hash = [...name].reduce((sum, each) => (7 * sum + each.charCodeAt(0)) % 31, 0);
  if (!profile.old) return ['warm', 25 + hash];
  const change = (now.all - old.all) / Math.max(now.all, old.all);
  if (Math.abs(change) < 0.01) return ['plain', 15];
  return [change > 0 ? 'bad' : 'good', clamp(20 + 80 * Math.abs(change), 0, 55)];
}

/**
 * @param {Call} call
 * @param {{depth: number, left: number, width: number}} box Across, it is in shares of the graph.
 */
function makeCallBox(call, {depth, left, width}) {
  const [tone, tint] = shadeOf(call);
  const box = make('button', tone, call.name);
  box.classList.toggle('found',
    call !== calls && element('search', HTMLInputElement).value !== '' && isWanted(call));
  box.classList.toggle('narrow', width * innerWidth < NARROWEST_LABEL);
  box.style.cssText =
      `--depth: ${depth}; --tint: ${tint}%; left: ${100 * left}%; width: ${100 * width}%`;
  box.onpointerenter = box.onfocus = () => pointAt(call);
  box.onclick = () => {
    zoomed = call;
    drawFlame();
    /** @type {HTMLElement} */ (element('flame', HTMLElement).children[depth])
      .focus({preventScroll: true});
  };
  return box;
}

function drawFlame() {
  const callers = [];
  for (let call = zoomed.caller; call; call = call.caller) callers.unshift(call);
  const boxes = callers.map((call, depth) => makeCallBox(call, {depth, left: 0, width: 1}));
  for (const box of boxes) box.classList.add('above');
  const whole = widthOf(zoomed);
  let rows = 0;
  /** @type {(call: Call, depth: number, left: number) => void} */
  const add = (call, depth, left) => {
    const width = widthOf(call) / whole;
    if (width < NARROWEST_CALL) return;
    boxes.push(makeCallBox(call, {depth, left, width}));
    rows = Math.max(rows, depth + 1);
    for (const callee of calleesOf(call)) {
      add(callee, depth + 1, left);
      left += callee.now.all / whole;
    }
  };
  add(zoomed, callers.length, 0);
  element('flame', HTMLElement).replaceChildren(...boxes);
  element('flame', HTMLElement).style.setProperty('--rows', String(rows));
  element('matched', HTMLElement).textContent = element('search', HTMLInputElement).value &&
      `found ${grouped(cyclesFound(calls))} cycles a frame (${shareOf(cyclesFound(calls))})`;
  pointAt(zoomed);
}

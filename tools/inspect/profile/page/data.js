// This is what html.cc gives the page, and the sums that follow from it.
/* global element */
/* exported profile, calls, costs, grouped, signed, tenths, shareOf */
'use strict';

/**
 * @typedef {{frames: number[], cpu: number[]}} Plot
 *
 * @typedef {object} Build Its cpu is in tenths of a percent.
 * @property {number} frames
 * @property {number} cycles
 * @property {number} meanCpu
 * @property {number} worstCpu
 * @property {[cycles: number, functions: number[]][]} stacks
 * @property {Plot[]} plots One for each replay.
 *
 * @typedef {object} WorstFrame
 * @property {number} replay
 * @property {number} frame
 * @property {number} cpu
 * @property {[index: number, cycles: number][]} cycles By function, the most first.
 *
 * @typedef {object} Profile
 * @property {Build} now
 * @property {Build | null} old
 * @property {{name: string, place: string}[]} functions
 * @property {{name: string, shellWord: string}[]} replays
 * @property {WorstFrame[]} worstFrames
 * @property {string[]} troubles
 * @property {string} options Every command needs these.
 *
 * @typedef {{own: number, all: number}} Cycles Those of a frame, without and with callees.
 * @typedef {{name: string, place: string, now: Cycles, old: Cycles}} Cost
 * @typedef {Cost & {caller?: Call, callees: Map<number, Call>}} Call
 */

/** @type {Profile} */
const profile = JSON.parse(element('data', HTMLScriptElement).text);

/**
 * @param {{name: string, place: string}} named
 * @returns {Cost}
 */
function noCost({name, place}) {
  return {name, place, now: {own: 0, all: 0}, old: {own: 0, all: 0}};
}

const costs = profile.functions.map(noCost);

/** @type {Call} */
const calls = {...noCost({name: 'all', place: ''}), callees: new Map()};

for (const side of /** @type {const} */ (['now', 'old'])) {
  const {stacks, frames} = profile[side] || {stacks: [], frames: 0};
  for (const [sum, stack] of stacks) {
    const cycles = sum / frames;
    let call = calls;
    call[side].all += cycles;
    for (const index of stack) {
      const callee = call.callees.get(index) ||
          {...noCost(profile.functions[index]), caller: call, callees: new Map()};
      call.callees.set(index, callee);
      call = callee;
      call[side].all += cycles;
    }
    call[side].own += cycles;
    costs[stack[stack.length - 1]][side].own += cycles;
    for (const index of new Set(stack)) costs[index][side].all += cycles;
  }
}

/** @param {number} number */
function grouped(number) {
  return (Math.round(number) || 0).toLocaleString('en');
}

/** @param {number} number */
function signed(number) {
  return (Math.round(number) > 0 ? '+' : '') + grouped(number);
}

/** @param {number} number */
function tenths(number) {
  return (number / 10).toFixed(1);
}

/**
 * Returns what share of the time played these cycles of a frame are.
 * @param {number} cycles
 */
function shareOf(cycles) {
  return `${(100 * cycles / calls.now.all).toFixed(1)}%`;
}

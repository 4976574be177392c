// This is what html.cc gives the page.
/* global element */
/* exported coverage, NOUNS */
'use strict';

/**
 * @typedef {{run: number, all: number, percent: string}} Share
 * @typedef {{lines: Share, branches: Share, functions: Share}} Totals
 * @typedef {{name: string, shellWord: string, isReplay: boolean, players: number}} Play
 * @typedef {[play: number, frame: number, player: number]} Visit Frame 0 is before the trace.
 * @typedef {{count: number, replays: number, soonest: Visit[]}} VisitList
 * @typedef {[number: number, visitList: number, waysRun: number, ways: number]} Line
 * @typedef {{name: string, line: number, isRun: boolean}} SourceFunction
 *
 * @typedef {object} SourceFile
 * @property {string} path
 * @property {Totals} totals
 * @property {string[]} text
 * @property {string} whyMissing Says why there is no text.
 * @property {Line[]} lines Those that have code.
 * @property {SourceFunction[]} functions
 *
 * @typedef {object} Coverage
 * @property {Totals} totals
 * @property {Play[]} plays
 * @property {SourceFile[]} files
 * @property {VisitList[]} visitLists
 * @property {string[]} troubles
 * @property {string} options Every command needs these.
 */

const NOUNS = /** @type {const} */ (['lines', 'branches', 'functions']);

/** @type {Coverage} */
const coverage = JSON.parse(element('data', HTMLScriptElement).text);

// This is the report's data. The page holds no physics: it draws recorded rows.
/* global element */
/* exported report */
'use strict';

/**
 * @typedef {{name: string, before: string, now: string, unit: string}} Change
 * @typedef {{label: string, tone: string, meaning: string}} Badge
 * @typedef {{text: string, command: string}} Advice
 * @typedef {{width: number, height: number, packed: string}} PackedGrid It holds tiles.
 * @typedef {PackedGrid} PackedStrip It holds several screens, each of that width and height.
 * @typedef {{frames: number[], strips: PackedStrip[]}} PackedStills
 * @typedef {[number, number, number, number, number, string, string, string, number]} Prop
 *   These are the members of machines::Prop.
 * @typedef {{frame: number, subject: string, condition: string}} Failure A fault has no condition.
 * @typedef {[number, number, number, number]} PixelBox Its x, y, width and height.
 *
 * @typedef {object} PictureChange How one console's screen differs from its golden on one frame.
 * @property {number} frame
 * @property {number} player
 * @property {number} pixels
 * @property {PixelBox} box
 * @property {PixelBox[]} ignored
 * @property {PackedStrip} strip The golden's screen, and then today's.
 *
 * @typedef {object} Retune
 * @property {string} source A file, or else the name of a tuning.
 * @property {boolean} isFile
 * @property {Change[]} editedKeys
 * @property {Change[]} setKeys Their values came from --set.
 * @property {Change[]} feel
 *
 * @typedef {object} Player
 * @property {number} frames
 * @property {number} place
 * @property {number} wonFrame
 * @property {number} deathFrame
 * @property {string} packed
 *
 * @typedef {object} PackedTraces
 * @property {string} headings
 * @property {Player[]} golden It is empty unless the golden differs.
 * @property {Player[]} now
 *
 * @typedef {object} Recording
 * @property {number} level
 * @property {number} firstFrame
 * @property {number} bodyWidth 0 if the game does not say.
 * @property {number} bodyHeight
 * @property {PackedTraces} traces
 * @property {PackedStills} stills
 * @property {{frame: number, player: number} | null} divergence
 * @property {Failure[]} failures
 * @property {PictureChange[]} pictureChanges The first few.
 *
 * @typedef {object} SourceExcerpt
 * @property {string} place
 * @property {number} line The one to blame.
 * @property {number} firstLine
 * @property {string[]} lines
 * @property {string} whyMissing
 *
 * @typedef {object} Story
 * @property {string} comment
 * @property {string} headline
 * @property {{label: string, text: string}[]} notes
 * @property {SourceExcerpt[]} sources
 * @property {Advice | null} advice
 *
 * @typedef {object} Replay
 * @property {string} name
 * @property {string} shellWord Its name in a command.
 * @property {number} badge
 * @property {number} [retune]
 * @property {Story} story
 * @property {number} frames The longer of the run and its golden.
 * @property {number} drift
 * @property {Recording} [recording]
 *
 * @typedef {object} Report
 * @property {boolean} isSuite False for the page of `view`.
 * @property {string} revision The goldens' revision, if they came from git.
 * @property {number} passed
 * @property {number} failed
 * @property {number} unreadable
 * @property {string[]} buttons
 * @property {Badge[]} badges
 * @property {Retune[]} retunes
 * @property {(PackedGrid & {props: Prop[]} | null)[]} levels
 * @property {Replay[]} replays
 */

/** @type {Report} */
const report = JSON.parse(element('data', HTMLScriptElement).text);

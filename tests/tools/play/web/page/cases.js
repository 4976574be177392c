// The list of cases, and the games that they play.
/* eslint-env node */
'use strict';

const {BROWSERS} = require('../../../verify/report/html/browser.js');

const cases = [];

// `steps` gets a Scene, and a function that brings a new Player. To save time, a case that
// leans little on the browser names just one.
function it(name, steps, browsers = BROWSERS) {
  cases.push({name, steps, browsers});
}

// The walker's sky changes colour as he walks. Down changes his save, and Up crashes him. His
// set-up passes the title screen.
function writeWalker(scene) {
  scene.rom('walker-O2.elf', 'walker.elf');
  scene.write('start.replay', '1 START\nwait x == 16\n');
  return scene.write('walker.toml', 'rom = "walker.elf"\nsetup = "start.replay"\n[watch]\n' +
      'x = { path = "hero.pos.x", scale = 256 }\n');
}

// After B, each console hears the other's D-pad, and its colour changes with every transfer.
function writeLink(scene) {
  scene.rom('link.elf');
  scene.write('open.replay', '1 B | B\n');
  return scene.write('link.toml', 'rom = "link.elf"\nsetup = "open.replay"\n[watch]\n' +
      'first = "link.heard[0]"\nsecond = "link.heard[1]"\n');
}

// Returns the buttons of a trace's rows, without repeats.
function buttonsOf(rows, player = '1') {
  return rows.filter((row) => (row.player || '1') === player).map((row) => row.buttons)
    .filter((buttons, index, all) => buttons !== all[index - 1]);
}

module.exports = {cases, it, writeWalker, writeLink, buttonsOf};

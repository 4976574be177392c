// Plays a linked ROM in Chromium against a window, over a connection that makes it roll back.
/* eslint-env node */
'use strict';

const fs = require('fs');
const {Scene} = require('../../../../tests/tools/play/web/page/programs.js');
const {Browser} = require('../../../../tests/tools/verify/report/html/browser.js');

const FRAMES = 1500;
const FRAME_MS = 1000 / 59.7275;

// Each has a label, how late the window's buttons come, and the depth of the updates to time.
const RUNS = [['an 8-frame rollback', 220, 8], ['baseline: no rollback', 0, 0]];

// This runs in the page.
async function play(address, code, lagMs) {
  const {loadCore} = await import('./core.js');
  const {delaySockets, openRoom, playUntilHostLeaves} = await import('./guest.js');
  delaySockets(WebSocket, (deliver) => setTimeout(deliver, lagMs));
  const ignore = () => {};
  const core = await loadCore(new URL('framelock.wasm', location.href), `ws://${address}/play`,
    {tell: ignore, storeRecording: ignore, storeSave: ignore});
  await openRoom(core, code);
  core.join({code, name: ''});
  return playUntilHostLeaves(core);
}

function describe(label, updates, depth) {
  const steady = updates.slice(60, FRAMES - 60);
  const speed = (steady.length - 1) * FRAME_MS / (steady[steady.length - 1].at - steady[0].at);
  const times = steady.filter(({rollback}) => rollback === depth)
    .map(({milliseconds}) => milliseconds).sort((a, b) => a - b);
  const ranked = (share) => times.length ? times[Math.floor(times.length * share)].toFixed(1) : '-';
  const confirmedSpeed = speed * FRAMES / updates.length;
  console.log(label.padEnd(28), `${(100 * confirmedSpeed).toFixed(1)}%`.padStart(7),
    String(times.length).padStart(8), ...[0.5, 0.95].map((at) => `${ranked(at)} ms`.padStart(9)));
}

async function main(folder, rom) {
  const scene = new Scene(folder);
  const browser = await Browser.launch('chromium', folder);
  try {
    scene.write('busy.gba', fs.readFileSync(rom));
    scene.write('open.setup', '5 A\n');
    scene.write('game.toml', 'rom = "busy.gba"\nsetup = "open.setup"\ntick = "frame"\n');
    scene.write('a.replay',
      `game game.toml\nplayers 2\n${'9 RIGHT | -\n6 LEFT | -\n'.repeat(FRAMES / 15)}`);
    const site = await scene.publish();
    scene.write('games/mine/guest.js', fs.readFileSync('tests/tools/play/web/guest.js'));
    scene.write('games/mine/blank.html', '<!DOCTYPE html><title>blank</title>');
    await scene.serve();
    console.log('Two consoles of a ROM that is busy half of each frame, in Chromium, for 25 s.');
    console.log(`A frame lasts ${FRAME_MS.toFixed(1)} ms. The times are of whole updates.`);
    console.log(''.padEnd(28), '  speed', ' updates', '   median', '      p95');
    for (const [label, lagMs, depth] of RUNS) {
      const window = await scene.host('--inputs', 'a.replay', '--share-rom', '--delay', '0');
      await browser.command('browsingContext.navigate',
        {url: `${site}blank.html`, wait: 'complete'});
      const updates = await browser.run(play, scene.address, window.invite.split('#')[1], lagMs);
      await window.succeeds();
      describe(label, updates, depth);
    }
  } finally {
    await browser.close();
    await scene.end();
  }
}

main(...process.argv.slice(2)).catch((error) => {
  console.error(error);
  process.exit(1);
});

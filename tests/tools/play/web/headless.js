// Runs the module of the site in ./site under node, and writes what it records to this folder.
//
//   headless.js alone SCRIPT [ROM [SAVE]]    SCRIPT is FRAMES:BUTTONS,... and ROM may be -
//   headless.js join ADDRESS CODE [SAVE]     ALTER=OLD,NEW changes text that the server sends
//   headless.js watch ADDRESS CODE
/* eslint-env node */

import fs from 'fs';
import {createRequire} from 'module';
import {delaySockets, openRoom, playUntilHostLeaves, updateUntil} from './guest.js';
import {makeCore} from './site/core.js';

// A window gets at most 12 frames ahead. So however slow this machine is, the module must guess.
const UPDATES_BETWEEN_DELIVERIES = 20;
const read = file => file && file !== '-' ? fs.readFileSync(file) : undefined;

async function start(address) {
  const [from, to] = (process.env.ALTER || ',').split(',');
  const alter = bytes =>
    Buffer.from(Buffer.from(bytes).toString('latin1').replace(from, to), 'latin1');
  const held = [];
  delaySockets(createRequire(process.argv[1])('ws'), deliver => held.push(deliver), alter);
  const module = new WebAssembly.Module(read('site/framelock.wasm'));
  const core = await makeCore(module, `ws://${address}/play`, {
    tell: console.log,
    storeSave: save => fs.writeFileSync('progress.sav', save),
    storeRecording({files}, isFinal) {
      if (isFinal) files.forEach(({name, bytes}) => fs.writeFileSync(name, bytes));
    },
  });
  let updates = 0;
  const update = () => {
    if (core.status().phase !== 'playing' || ++updates % UPDATES_BETWEEN_DELIVERIES === 0) {
      held.splice(0).forEach(deliver => deliver());
    }
    core.update();
  };
  return {...core, update};
}

const commands = {
  async alone(script, rom, save) {
    const core = await start();
    if (read(rom)) core.openRom(rom, read(rom));
    else core.openSiteGame(read('site/game.bin'));
    core.play({save: read(save)});
    while (core.status().phase === 'starting') core.update();
    for (const [frames, buttons] of script.split(',').map(hold => hold.split(':').map(Number))) {
      core.hold(buttons);
      for (let frame = 0; frame < frames; ++frame) core.update();
    }
    const {failure} = core.status();
    if (failure) throw new Error(failure.text);
    console.log(`red ${core.picture(0)[0] >> 3}`);
    core.stop();
  },

  async join(address, code, save) {
    const core = await start(address);
    await openRoom(core, code);
    core.join({code, name: 'node', save: read(save)});
    const updates = await playUntilHostLeaves(core);
    console.log(`rollbacks ${updates.filter(({rollback}) => rollback > 1).length}`);
  },

  async watch(address, code) {
    const core = await start(address);
    await openRoom(core, code);
    core.watch({code});
    const {failure} = await updateUntil(core, () => false);
    if (failure) throw new Error(failure.text);
  },
};

commands[process.argv[2]](...process.argv.slice(3)).then(() => process.exit(0), error => {
  console.error(error.message);
  process.exit(1);
});

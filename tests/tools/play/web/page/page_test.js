// What players do with the page. Each browser starts once, and runs its cases.
/* eslint-env node */
'use strict';

const assert = require('assert').strict;
const test = require('node:test');
const {BROWSERS} = require('../../../verify/report/html/browser.js');
const {cases} = require('./cases.js');
const {Player} = require('./player.js');
const {Scene} = require('./programs.js');
require('./alone_cases.js');
require('./input_cases.js');
require('./refusal_cases.js');
require('./room_cases.js');
require('./save_cases.js');

// Each of Bazel's shards takes one browser, and its --test_filter picks cases.
const {TEST_SHARD_INDEX: shard = 0, TEST_TOTAL_SHARDS: shards = 1, TEST_TMPDIR: folder,
  TESTBRIDGE_TEST_ONLY: filter = ''} = process.env;

for (const name of BROWSERS.filter((_, index) => index % shards === Number(shard))) {
  test(name, async (context) => {
    const browser = await Player.start(name, folder);
    for (const {name: title, steps, browsers} of cases) {
      if (!browsers.includes(name) || !RegExp(filter).test(title)) continue;
      await context.test(title, async () => {
        const scene = new Scene(folder);
        browser.errors.length = 0;
        try {
          await steps(scene, (device) => browser.newPlayer(scene, device));
          assert.deepEqual(browser.faults(), []);
        } finally {
          await scene.end();
        }
      });
    }
    await browser.close();
  });
}

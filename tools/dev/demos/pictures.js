// This photographs pages for the manual. Its arguments are the folders of the pages and pictures.
/* eslint-env node */
'use strict';

const path = require('path');
const {pathToFileURL} = require('url');
const {Player, PHONE_ON_ITS_SIDE} = require('../../../tests/tools/play/web/page/player.js');
const {Scene} = require('../../../tests/tools/play/web/page/programs.js');
const {Browser} = require('../../../tests/tools/verify/report/html/browser.js');

const [work, images] = process.argv.slice(2);
const picture = (name) => path.join(images, `${name}.png`);

async function photographReports(browser) {
  const page = (name) => path.join(work, `${name}.html`);
  await browser.open(page('report'), [1366, 720], '#replay=gap.replay&frame=93');
  await browser.screenshot(picture('report'));
  await browser.open(page('failure'), [1366, 900]);
  await browser.screenshot(picture('failure'));
  await browser.command('browsingContext.setViewport', {viewport: {width: 1200, height: 690}});
  for (const name of ['profile', 'coverage']) {
    await browser.command('browsingContext.navigate',
      {url: String(pathToFileURL(page(name))), wait: 'complete'});
    if (name === 'coverage') await browser.press('n');
    await browser.screenshot(picture(name));
  }
}

async function photographPhone(browser, scene) {
  await scene.serve();
  const {invite} = await scene.host('--inputs', scene.race('3600 - | -'));
  const player = await browser.newPlayer(scene, PHONE_ON_ITS_SIDE);
  await player.visit(invite);
  await player.reaches('playing');
  // The first touch brings up the pad.
  await player.finger('left', '#screens', 'down', 'up');
  await player.finger('left', '[data-button=Right]', 'down');
  await player.seesMotion(120);
  await player.screenshot(picture('browser'));
}

async function main() {
  const reader = await Browser.launch('chromium', work);
  await photographReports(reader).finally(() => reader.close());
  const phone = await Player.start('chromium', work);
  const scene = new Scene(work);
  await photographPhone(phone, scene).finally(() => scene.end().then(() => phone.close()));
}

main();

// Prints the seconds until Chromium has drawn the first replay of a page, for the benchmarks.
/* eslint-env node */
'use strict';

const {Browser} = require('./browser.js');

async function main(page) {
  const browser = await Browser.launch('chromium', '.');
  await browser.open(page);
  console.log(await browser.run(() => performance.now() / 1000));
  await browser.close();
}

main(process.argv[2]);

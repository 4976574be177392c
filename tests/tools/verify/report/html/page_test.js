// What a reviewer does with the page. Each browser starts once, and runs every case.
/* eslint-env node */
'use strict';

const assert = require('assert').strict;
const test = require('node:test');
const {Browser, BROWSERS} = require('./browser.js');
const {cases, it, DESKTOP, LAPTOP, PHONE, inkOn, outOfView, brokenWords, coloursOf} =
    require('./cases.js');
const {pages, ODD_NAME, ODD_COMMENT} = require('./pages.js');
require('./navigation_cases.js');
require('./screen_cases.js');
require('./stage_cases.js');
require('./table_cases.js');

it('the worst replay comes first, under the change of tuning', [DESKTOP, PHONE], async (b) => {
  await b.show(pages.retuned);
  assert.equal(await b.text('#tally'), '3 passed, 4 failed, 1 unreadable');
  assert.deepEqual((await b.texts('nav .name')).slice(0, 6), ['gap.replay', 'jump.replay',
    'b-hop.replay', 'shortened.replay', 'c-broken.replay', 'a-still.replay']);
  assert.equal(await b.text('nav h2'),
    'outcome changed (1); expect failed (1); moved (2); unreadable (1); passed (3)');
  assert.equal(await b.text('.retune h2, .key'),
    'tuning.toml; gravity 0.046875 → 0.09765625 px/frame²');
  assert.equal((await b.texts('.measure'))[0], 'jump_height 41.67 → 19.49 px');
  assert.equal((await b.texts('.note'))[0], 'result won on frame 160 before; now dies on frame 84');
  assert.equal(await b.text('#frame, #length, .held, .differs label'),
    '41; of 182; A; RIGHT; y; vy');
  const inks = ['golden', 'now', 'diverges', 'solid', 'bad', 'good'];
  assert.deepEqual(await b.run(inkOn, '#stage', [...inks, 'pen']), inks);
  assert.deepEqual(await b.run(inkOn, '#plots', ['golden', 'now']), ['golden', 'now']);
});

it('labels are explained, nothing is said twice, and names wrap between words', [DESKTOP, PHONE],
  async (b) => {
    await b.show(pages.retuned);
    assert.match(await b.text('nav p'), /Drift is the furthest.*Values differ/);
    assert.equal((await b.text('body')).split('won on frame 160').length, 2);
    const [failed, , moved, , passed] = await b.run(coloursOf, 'nav h2', 'color');
    assert.equal(new Set([failed, moved, passed]).size, 3);
    const [failedBadge] = await b.run(coloursOf, '#badge', 'backgroundColor');

    await b.tap('nav section:last-child button:last-child');
    assert.equal(await b.text('#badge'), 'passed');
    assert.notDeepEqual(await b.run(coloursOf, '#badge', 'backgroundColor'), [failedBadge]);
    assert.equal(await b.text('th'), 'tick to plot; value');
    assert.deepEqual(await b.run(brokenWords, '.name, #name, td, td span'), []);
    assert(await b.run(() => document.documentElement.scrollWidth <= innerWidth));

    await b.tap('nav .warn button:last-child');
    assert.equal(await b.text('#name, #frame, #length'), 'shortened.replay; 31; of 60');
    assert.doesNotMatch(await b.text('main'), /of 3[01]/);
  });

it('the explanation, the next command and the controls are in view', [LAPTOP, DESKTOP],
  async (b) => {
    for (const folder of [pages.race, pages.retuned]) {
      await b.show(folder);
      assert.deepEqual(await b.run(outOfView,
        ['#headline', '.note', '#advice code', '#stage', '#controls > *', '#plots']), []);
    }
    assert.equal(await b.text('#advice code'), 'framelock bless gap.replay');
  });

it('keys step, play and choose a replay', [DESKTOP], async (b) => {
  await b.show(pages.retuned);
  await b.press('Right', ['Shift', 'Right'], 'Left');
  assert.equal(await b.text('#frame'), '51');
  await b.press('d');
  assert.equal(await b.text('#frame'), '41');
  await b.press('End', ['Shift', 'Left'], ' ');
  await b.until(() => document.querySelector('#play').textContent === 'Play');
  assert.equal(await b.text('#frame'), '182');
  await b.press('Down');
  assert.equal(await b.text('#name'), 'jump.replay');
});

it('buttons step one frame of a long replay, and a frame or a time can be typed', [DESKTOP, PHONE],
  async (b) => {
    await b.show(pages.retuned, '#replay=long.replay');
    const type = async (text) => {
      await b.tap('#frame');
      await b.press(...text, 'Enter');
      return b.text('#frame, #time');
    };
    assert.equal(await type('2:10'), '7800; 2:10');
    for (const button of ['#forward', '#forward', '#back']) await b.tap(button);
    assert.equal(await b.text('#frame'), '7801');
    assert.equal(await type('4321'), '4321; 1:12');
    assert.equal(await type('9001'), '9001; 1:12');
    assert.equal(await b.run(() => document.querySelector('#frame').validationMessage),
      'Give a frame from 1 to 9000, or a time up to 2:30.');
  });

it('a reload keeps the replay, the frame and the player', [DESKTOP, PHONE], async (b) => {
  await b.show(pages.oddNames);
  await b.tap('#next');
  await b.tap('#forward');
  await b.reload();
  assert.equal(await b.text('#name, #frame'), `${ODD_NAME}; 3`);

  await b.show(pages.race);
  await b.tap('#players button:last-child');
  await b.reload();
  assert.equal(await b.text('[aria-pressed=true] .badge'), 'Player 3');
});

it('a held key leaves the last frame in the address', [DESKTOP], async (b) => {
  await b.show(pages.pathless);
  await b.run(() => {
    for (let i = 0; i < 250; ++i) document.querySelector(i < 240 ? '#back' : '#forward').click();
  });
  await b.until(() => location.hash === '#replay=a.replay&frame=11');
});

it('a race shows who is who, and a new winner is a changed outcome', [DESKTOP, PHONE],
  async (b) => {
    await b.show(pages.race);
    assert.equal(await b.text('#badge'), 'outcome changed');
    assert.match(await b.text('.note'), /the finishing order was 1, 2, 4, 3; now 2, 1, 4, 3/);
    assert.equal((await b.text('#players button')).replace(/, frame \d+/g, ''),
      'Player 2 1st was 2nd; Player 1 2nd was 1st; Player 4 3rd; Player 3 4th');
    assert.equal(new Set(await b.run(coloursOf, '#players .badge', 'backgroundColor')).size, 4);
    const inks = ['player-1', 'player-2', 'player-3', 'player-4'];
    assert.deepEqual(await b.run(inkOn, '#stage', inks), inks);
  });

it('keys still step after a player is chosen, and Space presses a button', [DESKTOP, PHONE],
  async (b) => {
    await b.show(pages.race);
    await b.tap('#players button');
    await b.press('Right', 'Right');
    assert.equal(await b.text('#frame, [aria-pressed=true] .badge'), '3; Player 2');
    await b.press('d');
    assert.equal(await b.text('#frame, [aria-pressed=true] .badge'), '1; Player 1');
    await b.run(() => document.querySelector('#forward').focus());
    await b.press(' ');
    assert.equal(await b.text('#play, #frame'), 'Play; 2');
  });

it('a match with no golden has an unknown outcome, from its first wrong hash', [DESKTOP, PHONE],
  async (b) => {
    const [, frame] = /and by frame (\d+)/.exec(pages.match.printed);
    await b.show(pages.match);
    assert.equal(await b.text('#name, #badge, #frame'), `z.match; outcome unknown; ${frame}`);
    await b.tap('#forward');
    await b.tap('#divergence');
    assert.equal(await b.text('#frame'), frame);
  });

it('each of four tunings is in view, and opens to its keys, effects and replays', [DESKTOP, PHONE],
  async (b) => {
    await b.show(pages.fourTunings);
    assert.equal(await b.text('.retune h2'), 'ice.toml; moon.toml; normal.toml; water.toml');
    assert.deepEqual(await b.run(outOfView, ['.retune > details > summary']), []);
    await b.tap('.retune:last-child summary');
    assert.equal(await b.text('.retune h3, .key'), 'Edited key; gravity 0.25 → 0.5 px/frame²');
    assert.match(await b.text('.retune details details'), /^Measured effect.* jump_height /);
    await b.tap('.retune:last-child a');
    await b.until(() => document.querySelector('#name').textContent === 'water.replay');
  });

it('each tuning is named, and says which of its values came from --set', [DESKTOP, PHONE],
  async (b) => {
    await b.show(pages.twoTunings);
    assert.deepEqual((await b.texts('.retune h2')).sort(), ['tuning modern', 'tuning momentum']);
    assert.equal(await b.text('.retune h3'), 'From --set; From --set');

    await b.show(pages.editedAndSet);
    assert.equal(await b.text('.retune h2, .retune h3, .key > :first-child'),
      'tuning.toml; Edited key; jump_speed; From --set; gravity');
    assert.equal((await b.texts('.measure'))[0], 'jump_height 41.67 px → never');
    assert.doesNotMatch(await b.text('.measure'), /never (px|frames)/);
  });

it('a broken check can be watched, and one that holds says how far it looked', [DESKTOP],
  async (b) => {
    await b.show(pages.checks);
    assert.equal(await b.text('#name, #badge, #divergence'), 'low.check; check broken; Failure');
    const height = async () => Number(await b.text('#fields tr:nth-child(3) .after'));
    assert(await height() < 100);
    await b.press('Left');
    assert(await height() >= 100);
    await b.press('Down');
    assert.match(await b.text('#badge, .note, #stage'),
      /^check holds; holds line 4: never y < 0: it held through \d+ frames[^;]*$/);
  });

it('a review lists what moved, is new or is gone, and advises no bless', [DESKTOP], async (b) => {
  await b.show(pages.review);
  assert.equal(await b.text('nav h2, nav .name'), 'moved (1); hop.replay; new (1); fresh.replay; ' +
      'gone (2); gap.replay; jump.replay; unchanged (1); still.replay');
  assert.equal(await b.text('#tally, .retune h2'), 'changes since main; tuning.toml');
  assert.deepEqual(await b.texts('#advice code'), []);
});

it('a finger scrolls over the plots, and seeks only by a tap or sideways', [PHONE], async (b) => {
  await b.show(pages.retuned);
  const {x, y} = await b.locate('#plots', 0.7);
  await b.stroke('touch', {x, y});
  const tapped = Number(await b.text('#frame'));
  assert(tapped > 100 && tapped < 140);
  await b.stroke('touch', {x, y}, {x: x + 30, y}, {x: x + 60, y});
  const dragged = await b.text('#frame');
  assert(Number(dragged) > tapped + 20);

  const before = await b.run(() => scrollY);
  await b.stroke('touch', ...[0, 1, 2, 3].map((i) => ({x: x + 3 * i, y: y - 40 * i})));
  // A touch that Firefox is sent by WebDriver never reaches its scrolling.
  if (b.name === 'chromium') await b.until((start) => scrollY > start, before);
  assert.equal(await b.text('#frame'), dragged);
  assert.match(await b.run(() => getComputedStyle(document.querySelector('#plots')).touchAction),
    /pan-y/);
});

// As the table shows them: with no `frame` or `player`.
function rowsOf(trace, player) {
  return trace.split('\n').map((line) => line.split(','))
    .filter((cells) => cells[1] === String(player)).map((cells) => cells.slice(2).join(','));
}

// The golden's rows and today's, from the first frame to the last.
function shownRows() {
  const press = (key) => document.dispatchEvent(new KeyboardEvent('keydown', {key}));
  const entry = document.querySelector('#frame');
  const rows = [[], []];
  press('Home');
  for (let frame = ''; frame !== entry.value; press('ArrowRight')) {
    frame = entry.value;
    ['.before', '.after'].forEach((cells, side) => rows[side].push(
      [...document.querySelectorAll(cells)].map((cell) => cell.textContent).join(',')));
  }
  return rows;
}

it('every value of both traces is shown exactly', [DESKTOP], async (b) => {
  await b.show(pages.twoPlayers);
  await b.tap('#players button:last-child');
  assert.deepEqual(await b.run(shownRows), pages.twoPlayers.traces.map((text) => rowsOf(text, 2)));
});

it('a stretch has both its ends, and no more', [DESKTOP], async (b) => {
  await b.show(pages.stretch);
  assert.equal(await b.text('#notice, #frame'), 'Frames 60 to 100 are drawn.; 60');
  assert.deepEqual((await b.run(shownRows))[1], rowsOf(pages.stretch.trace, 1).slice(59, 100));
});

it('names and comments stay text, and a sparse golden draws', [DESKTOP], async (b) => {
  await b.show(pages.oddNames);
  await b.press('Down');
  assert.equal(await b.text('#name, #comment'), `${ODD_NAME}; ${ODD_COMMENT}`);
  assert.equal(await b.text('#advice code'),
    `framelock bless '${ODD_NAME.replace('\'', '\'\\\'\'')}'`);
  assert.equal(await b.text('#notice'), 'The golden lacks x or y, so it has no path.');
  assert.equal(await b.text('.differs td'), 'vy; 1; 0');
  assert.doesNotMatch(pages.oddNames.read('page.html'), /https?:|(src|href)="/);
});

it('a game with no path says so, and plots the columns that are ticked', [DESKTOP, PHONE],
  async (b) => {
    await b.show(pages.pathless);
    assert.equal(await b.text('#notice'), 'The game has no column y, so no path is drawn.');
    assert.deepEqual(await b.texts('#stage'), []);
    assert.deepEqual(await b.texts('#fields tr'), ['buttons - -', 'x 6 6',
      '<b>mood</b> calm <i>cross</i>', 'É 1 1', 'é 12 12', 'tiny 0.0000001 0.0000001']);
    assert.equal(await b.text('input:checked + span'), 'x; <b>mood</b>; é');
    for (const row of [2, 3, 5]) await b.tap(`#fields tr:nth-child(${row}) label`);
    assert.equal(await b.run(() => document.querySelector('#plots').height), 0);
    await b.tap('#fields tr:nth-child(4) label');
    assert.deepEqual(await b.run(inkOn, '#plots', ['now']), ['now']);
  });

it('a path needs no level, body or pixels, and other places are marked', [DESKTOP], async (b) => {
  await b.show(pages.levelless);
  assert.deepEqual(await b.run(inkOn, '#stage', ['text']), []);
  await b.press('End');
  const inks = ['golden', 'now', 'diverges', 'text'];
  assert.deepEqual(await b.run(inkOn, '#stage', [...inks, 'solid']), inks);
});

it('the browser knows every declaration of the style sheet', [DESKTOP], async (b) => {
  await b.show(pages.retuned);
  assert.deepEqual(await b.run(() => document.querySelector('style').textContent
    .match(/[\w-]+: [^;{}]+(?=;)/g).filter((declaration) => !CSS.supports(declaration))), []);
});

test('view refuses a stretch that starts past the end, and warns of one too long to show', () => {
  const view = (code, ...args) => pages.retuned.framelock(code, 'view', ...args, '-o', 'a.gif');
  assert.match(view(2, 'gap.replay', '--from', '0:04'), /--from is frame 240, and it has only 182/);
  assert.equal(view(0, 'gap.replay', '--from', '182', '--to', '9:00'), 'wrote a.gif\n');
  assert.match(view(0, 'long.replay'), /at most 3600 frames, of 9000/);
});

// Each of Bazel's shards takes one browser.
const {TEST_SHARD_INDEX: shard = 0, TEST_TOTAL_SHARDS: shards = 1} = process.env;

for (const name of BROWSERS.filter((_, index) => index % shards === Number(shard))) {
  test(name, async (context) => {
    const browser = await Browser.launch(name, process.env.TEST_TMPDIR);
    for (const {name: title, device, steps} of cases) {
      await context.test(title, async () => {
        await steps(Object.assign(browser, {
          name,
          errors: [],
          pointer: device.pointer,
          show: (folder, hash) => browser.open(folder.page, device.size, hash),
          tap: (selector) => browser.click(selector, device.pointer),
        }));
        assert.deepEqual(browser.errors, []);
      });
    }
    await browser.close();
  });
}

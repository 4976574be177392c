// The stage: its camera, the named things, and the marks on a path.
/* eslint-env node */
'use strict';

const assert = require('assert').strict;
const {it, DESKTOP, PHONE, inkOn, inkSpan, stageLabels} = require('./cases.js');
const {pages} = require('./pages.js');

it('the starter core\'s enemy is in view, or else pointed at', [DESKTOP, PHONE], async (b) => {
  await b.show(pages.starterCore, '#replay=gap.replay');
  assert.equal(await b.run(stageLabels), 'In view: beetle.');
  await b.tap('#follow-now');
  assert.equal(await b.run(stageLabels), 'Out of view: beetle.');
  const width = await b.run(() => document.querySelector('#stage').clientWidth);
  assert((await b.run(inkSpan, '#stage', 'text')).left > width - 100);
});

it('the stage zooms, fits again and pans', [DESKTOP, PHONE], async (b) => {
  await b.show(pages.starterCore, '#replay=gap.replay');
  const ring = async () => (await b.run(inkSpan, '#stage', 'diverges')).left;
  const path = () => b.run(inkSpan, '#stage', 'golden');
  const [fitted, whole] = [await ring(), await path()];
  await b.tap('#zoom-out');
  const {left, right} = await path();
  assert(right - left < 0.75 * (whole.right - whole.left));
  await b.tap('#follow-all');
  assert.equal(await ring(), fitted);

  const {x, y} = await b.locate('#stage');
  await b.stroke(b.pointer, {x, y}, {x: x + 20, y}, {x: x + 40, y});
  assert.equal(await ring(), fitted + 40);
});

it('the wheel zooms the stage round the mouse', [DESKTOP], async (b) => {
  await b.show(pages.starterCore, '#replay=gap.replay');
  await b.turnWheel(await b.locate('#stage', 0.1), -600);
  await b.until(`() => (${stageLabels})().endsWith('Out of view: now; golden; beetle.')`);
});

it('two fingers zoom the stage', [PHONE], async (b) => {
  await b.show(pages.starterCore, '#replay=gap.replay');
  await b.spread(await b.locate('#stage'), 20, 100);
  await b.until(`() => (${stageLabels})().endsWith('Out of view: beetle.')`);
});

it('the camera can follow the golden, and points at the other player', [DESKTOP, PHONE],
  async (b) => {
    await b.show(pages.retuned, '#replay=gap.replay&frame=170');
    await b.tap('#follow-golden');
    await b.press('+', '+');
    assert.equal(await b.run(stageLabels), 'Out of view: now.');
    await b.tap('#follow-now');
    assert.equal(await b.run(stageLabels), 'Out of view: golden.');
  });

it('each side\'s things are drawn as they were, and a dead one is not', [DESKTOP, PHONE],
  async (b) => {
    const namesOn = async (frame) => {
      await b.show(pages.enemies, `#replay=a.replay&frame=${frame}`);
      return (await b.run(stageLabels)).replace(/^In view: |\.$/g, '').split('; ').sort();
    };
    assert.deepEqual(await namesOn(5), ['bat', 'rat']);
    assert.deepEqual(await b.run(inkOn, '#stage', ['text']), ['text']);
    assert.deepEqual(await namesOn(6), ['bat, now only', 'rat']);
    assert.deepEqual(await namesOn(12), ['rat']);
    assert.deepEqual(await b.run(inkOn, '#stage', ['text']), []);
    // On frame 1 both rats are far ahead of the players, whose paths are still faint there.
    await b.press('Home');
    const [golden, now] = [await b.run(inkSpan, '#stage', 'golden'),
      await b.run(inkSpan, '#stage', 'now')];
    assert(golden.gaps > 50 && now.gaps > 50);
    assert.match(await b.text('#inks'), /named thing as it was as it is now/);
  });

it('a coin that only one side has left is drawn in that side\'s colour', [DESKTOP, PHONE],
  async (b) => {
    // The player who stopped short is all there is of that side, but for the coin.
    const reachOf = async (replay, side) => {
      await b.show(pages.coin, `#replay=${replay}&frame=60`);
      return (await b.run(inkSpan, '#stage', side)).gaps;
    };
    assert(await reachOf('a.replay', 'now') > 40);
    assert(await reachOf('b.replay', 'golden') > 40);
    assert.match(await b.text('#inks'), /coin as it was as it is now/);
  });

it('a death or a spawn breaks the path and its plot, and is marked', [DESKTOP, PHONE],
  async (b) => {
    for (const [replay, marks] of [['a.replay', 'spawn'], ['b.replay', 'death spawn']]) {
      await b.show(pages.respawn, `#replay=${replay}&frame=20&plot=x`);
      const {left, right, gaps} = await b.run(inkSpan, '#stage', 'now');
      assert(gaps > (right - left) / 2);
      assert.equal(await b.text('#inks'), marks);
      // The marks stand above the plot's line, which never crosses the middle of its range.
      assert.deepEqual(await b.run(() => {
        const canvas = document.querySelector('#plots');
        const hasInk = (y) => canvas.getContext('2d').getImageData(100, y, canvas.width - 100, 1)
          .data.some((byte) => byte > 0);
        return [hasInk(9), hasInk(canvas.height / 2 + 7)];
      }), [true, false]);
    }
  });

it('a broken `never` is marked where it broke, with its limit', [DESKTOP, PHONE], async (b) => {
  await b.show(pages.checks, '#replay=low.check');
  assert.equal(await b.run(stageLabels), 'In view: expected y >= 100.');
  assert.equal(await b.text('#inks'), 'failure its limit');
  const width = await b.run(() => document.querySelector('#stage').clientWidth);
  const {left, right} = await b.run(inkSpan, '#stage', 'bad');
  assert(left < 10 && right > width - 10);
});

it('a name has a backing of its own, whatever it stands on', [DESKTOP, PHONE], async (b) => {
  await b.show(pages.starterCore, '#replay=gap.replay');
  const [name, backing] =
      [await b.run(inkSpan, '#stage', 'text'), await b.run(inkSpan, '#stage', 'page')];
  assert(backing.right > name.right);
});

it('no player has a colour like the golden\'s, or like another\'s', [DESKTOP], async (b) => {
  await b.show(pages.race);
  const colours = await b.run(() => ['golden', 'player-1', 'player-2', 'player-3', 'player-4']
    .map((name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim().slice(1)
      .match(/../g).map((hex) => parseInt(hex, 16))));
  colours.forEach((colour, i) => colours.slice(0, i).forEach((other) => {
    assert(Math.hypot(...colour.map((part, j) => part - other[j])) > 80, `${colour} and ${other}`);
  }));
});

it('of many things only a few are named, and never a speed, a size or the player',
  [DESKTOP, PHONE], async (b) => {
    await b.show(pages.wide, '#replay=a.replay');
    const names = (await b.run(stageLabels)).match(/(?<=[:;] )[^;]+?(?=;|\.( |$))/g);
    assert.equal(names[0], 'enemy[3]');
    assert(names.length <= 3 && names.every((name) => /^enemy\[\d+\]$/.test(name)), `${names}`);
    await b.press('Home');
    assert.doesNotMatch(await b.run(stageLabels), /hero/);
  });

it('a thing in raw fixed point is drawn at the scale of the player', [DESKTOP], async (b) => {
  await b.show(pages.rawUnits, '#replay=a.replay&frame=56');
  assert.equal(await b.run(stageLabels), 'In view: twin.');
  // Both are at 100, 100 on this frame.
  const [twin, path] =
      [await b.run(inkSpan, '#stage', 'text'), await b.run(inkSpan, '#stage', 'now')];
  assert(twin.left < path.right && path.right < twin.right + 15);
});

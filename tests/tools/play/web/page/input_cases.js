// Keys, fingers and gamepads. The replay says what the console was given.
/* eslint-env node */
'use strict';

const assert = require('assert').strict;
const {it, writeWalker, buttonsOf} = require('./cases.js');
const {PHONE, PHONE_ON_ITS_SIDE} = require('./player.js');

// Presses Down until a control has the focus, which must show, and then presses Enter.
async function reachByKeys(player, label) {
  await player.sees('button', RegExp(label));
  for (let presses = 0; presses < 20; ++presses) {
    const [text, outline] = await player.run(() => [document.activeElement.innerText,
      getComputedStyle(document.activeElement).outlineStyle]);
    if (text.split('\n')[0] === label) {
      assert.equal(outline, 'solid');
      return player.press('Enter');
    }
    await player.press('Down');
  }
  throw new Error(`the keys never reach ${label}`);
}

it('the keyboard alone hosts, leaves, plays and saves a replay', async (scene, come) => {
  const player = await come();
  await player.visit(await scene.serve());
  await reachByKeys(player, 'Host a room');
  await player.press('Escape');
  await player.press('Enter');
  await player.press(['Shift', 'Tab'], ...'Kim', 'Tab', 'Enter');
  await player.sees('#lobby-seats', /^Kim You · ping \d+ ms Free seat$/);
  await reachByKeys(player, 'Leave');
  await reachByKeys(player, 'Play');
  await player.reaches('playing');
  await player.press('Escape');
  await player.reaches('paused');
  await reachByKeys(player, 'Save replay');
  await player.sees('#toasts', /Nothing has been recorded yet/);
  await player.press('p');
  await player.reaches('playing');
});

it('the default keys are the window’s, and a rebound key is kept', async (scene, come) => {
  const player = await come();
  await player.visit(await scene.publish('--level', 'meadow'));
  await player.reaches('playing');
  await player.holdUntil('Right', () => player.seesMotion(20));
  for (const key of ['x', 'z', ' ', 'a', 's', 'Backspace', 'Up', 'Down', 'Left']) {
    await player.holdUntil(key, () => player.seesMotion());
  }
  await player.seesMotion();
  const pressed = (replay) => buttonsOf(scene.trace(replay)).filter((held) => held !== '-');
  assert.deepEqual(pressed(await player.saveReplay()),
    ['RIGHT', 'A', 'B', 'A', 'L', 'R', 'SELECT', 'UP', 'DOWN', 'LEFT']);

  for (const label of ['Controls', 'Right']) await player.choose(label);
  await player.press('z');
  await player.reload();
  await player.reaches('playing');
  await player.holdUntil('z', () => player.seesMotion(20));
  await player.holdUntil('Right', () => player.seesMotion());
  await player.seesMotion();
  assert.deepEqual(pressed(await player.saveReplay()), ['RIGHT', 'B']);
}, ['firefox']);

// Those that leave the window, or overlap another.
function misplaced(selector) {
  const all = [...document.querySelectorAll(selector)].filter((found) => found.checkVisibility());
  return all.filter((found) => {
    const one = found.getBoundingClientRect();
    return one.left < 0 || one.top < 0 || one.right > innerWidth || one.bottom > innerHeight ||
      all.filter((other) => other !== found).map((other) => other.getBoundingClientRect())
        .some((other) => one.left < other.right && other.left < one.right &&
          one.top < other.bottom && other.top < one.bottom);
  }).map((found) => found.id || found.textContent);
}

it('thumbs slide and press together on a phone, either way up', async (scene, come) => {
  const player = await come(PHONE);
  await player.visit(await scene.publish('--game', writeWalker(scene)));
  await player.reaches('playing');
  await player.click('#stage', 'touch');
  for (const device of [PHONE, PHONE_ON_ITS_SIDE]) {
    await player.turn(device);
    await player.until(([width, height]) => {
      const screen = document.querySelector('#screens canvas').getBoundingClientRect();
      return screen.width === width || screen.height === height;
    }, device.size);
    assert.deepEqual(await player.run(misplaced, '#touch-pad > *, #bar > *'), []);
    const [a, b] = [await player.locate('[data-button=A]'), await player.locate('[data-button=B]')];
    for (const [finger, ...steps] of [
      ['left', '[data-button=Left]', 'down'],
      ['left', '[data-button=Right]'],
      ['right', b, 'down'],
      ['right', {x: Math.round((a.x + b.x) / 2), y: Math.round((a.y + b.y) / 2)}],
      ['right', a],
      ['right', 'up'],
    ]) {
      await player.finger(finger, ...steps);
      await player.seesMotion();
    }
    await player.finger('left', 'up');
    const held = buttonsOf(scene.trace(await player.saveReplay())).join(' ');
    assert.match(held, /^- LEFT (- )?RIGHT RIGHT\+B RIGHT\+A\+B RIGHT\+A RIGHT( -)?$/);
    await player.choose('Restart');
    await player.reaches('playing');
  }
});

// No driver has a gamepad, so this stands in for the browser's.
function plugInGamepad() {
  window.gamepad = {axes: [0, 0], buttons: Array.from({length: 17}, () => ({pressed: false}))};
  window.polls = 0;
  navigator.getGamepads = () => {
    ++window.polls;
    return [null, window.gamepad];
  };
  dispatchEvent(new Event('gamepadconnected'));
}

it('a gamepad plays, and works the menu', async (scene, come) => {
  const player = await come();
  await player.visit(await scene.publish('--game', writeWalker(scene)));
  await player.reaches('playing');
  await player.click('#stage');
  await player.run(plugInGamepad);
  const hold = async (x, ...buttons) => {
    await player.run((tilt, down) => {
      window.gamepad.axes[0] = tilt;
      window.gamepad.buttons.forEach((button, index) => button.pressed = down.includes(index));
      window.polls = 0;
    }, x, buttons);
    await player.until(() => window.polls > 0);
  };
  for (const state of [[0.9], [0.2, 14, 0]]) {
    await hold(...state);
    await player.seesMotion();
  }
  // These open the menu, go down twice, and choose Save replay.
  for (const button of [3, 13, 13, 0]) {
    await hold(0, button);
    await hold(0);
  }
  assert.deepEqual(buttonsOf(scene.trace(await player.downloaded('.replay'))).slice(0, 3),
    ['-', 'RIGHT', 'LEFT+A']);
}, ['firefox']);

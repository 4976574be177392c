// A player has a browser profile of their own, and does to the page what a person can.
/* eslint-env node */
'use strict';

const fs = require('fs');
const path = require('path');
const {Browser, KEYS} = require('../../../verify/report/html/browser.js');

const DESKTOP = {size: [720, 480], pointer: 'mouse'};
const PHONE = {size: [390, 844], pointer: 'touch'};
const PHONE_ON_ITS_SIDE = {size: [844, 390], pointer: 'touch'};

// With no sound card, Firefox starts no audio thread.
const BROWSERS_WITH_SOUND = ['chromium'];

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function eventually(what, attempt) {
  for (const deadline = Date.now() + 60000; Date.now() < deadline; await sleep(25)) {
    const result = await attempt();
    if (result) return result;
  }
  throw new Error(`it never came: ${await what()}`);
}

// The browser that `launch` gives has no tab of the game. Each tab shares its connection.
class Player extends Browser {
  static start(name, folder) {
    return this.launch(name, folder,
      {acceptInsecureCerts: true, unhandledPromptBehavior: {file: 'dismiss'}});
  }

  async newPlayer(scene, device = DESKTOP) {
    const {userContext} = await this.send('browser.createUserContext', {});
    scene.cleanUps.push(() => this.send('browser.removeUserContext', {userContext}));
    const downloads = fs.mkdtempSync(scene.path('downloads'));
    await this.send('browser.setDownloadBehavior', {userContexts: [userContext],
      downloadBehavior: {type: 'allowed', destinationFolder: downloads}});
    return Object.assign(Object.create(this), {scene, userContext, downloads, device}).newTab();
  }

  // A `window` leaves this tab in view, and a `tab` hides it.
  async newTab(type = 'window') {
    const {context} = await this.send('browsingContext.create', {type,
      userContext: this.userContext, ...type === 'tab' ? {referenceContext: this.context} : {}});
    const tab = Object.assign(Object.create(this), {context});
    await tab.turn(this.device);
    return tab;
  }

  async turn(device) {
    const [width, height] = device.size;
    this.device = device;
    await this.command('browsingContext.setViewport', {viewport: {width, height}});
    await this.until((wanted) => innerWidth === wanted, width);
  }

  // A browser also logs each WebSocket that is refused, or closed while it opens.
  faults() {
    return this.errors.filter((text) => !/ '?wss?:\/\//.test(text));
  }

  // The game's page has no moment of rest, so each case waits for what it expects.
  settle() {}

  visit(url) {
    return this.command('browsingContext.navigate', {url, wait: 'complete'});
  }

  closeTab() {
    return this.command('browsingContext.close');
  }

  // Runs a function in each page that this tab loads from now on, before the page's own scripts.
  prepare(code) {
    return this.send('script.addPreloadScript',
      {functionDeclaration: String(code), contexts: [this.context]});
  }

  async sees(selector, pattern) {
    await eventually(async () => `${pattern} in ${selector}. The page says: ${
      await this.text('body')} ${this.errors}`,
    async () => pattern.test(await this.text(selector)));
  }

  reaches(phase) {
    return eventually(async () => `${phase}. The page says: ${await this.text('body')}`,
      () => this.run((wanted) => document.body.dataset.phase === wanted, phase));
  }

  // Clicks or touches the control that shows this label.
  async choose(label) {
    const point = await eventually(async () => `${label}, among ${await this.text('button')}`,
      () => this.run((wanted) => {
        const found = [...document.querySelectorAll('button, label')].find((control) =>
          control.checkVisibility({visibilityProperty: true}) && !control.closest('[inert]') &&
            (control.getAttribute('aria-label') || control.innerText).split('\n')[0].trim() ===
            wanted);
        if (!found) return null;
        found.scrollIntoView({block: 'nearest'});
        const {left, top, width, height} = found.getBoundingClientRect();
        return {x: Math.round(left + width / 2), y: Math.round(top + height / 2)};
      }, label));
    await this.run(() => {
      window.awaitsClick = true;
      window.addEventListener('click', () => window.awaitsClick = false, {capture: true});
    });
    // On a busy machine a tap may last long enough to be a long press, which makes no click.
    await eventually(() => `a click on ${label}`, async () => {
      await this.stroke(this.device.pointer, point);
      return this.device.pointer === 'mouse' || this.run(async () => {
        for (let left = 100; left > 0 && window.awaitsClick; --left) {
          await new Promise((resolve) => setTimeout(resolve, 30));
        }
        return !window.awaitsClick;
      });
    });
  }

  // Presses the button that asks for a file, and gives it one.
  async pick(label, file) {
    await this.choose(label);
    const value = /save/.test(label) ? '#save-file' : '#rom-file';
    const {nodes: [{sharedId}]} =
        await this.command('browsingContext.locateNodes', {locator: {type: 'css', value}});
    await this.command('input.setFiles', {element: {sharedId}, files: [file]});
  }

  drop(name, bytes) {
    return this.run((fileName, values) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(values)], fileName));
      document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true}));
    }, name, [...bytes]);
  }

  setKey(type, key) {
    return this.command('input.performActions',
      {actions: [{type: 'key', id: 'keys', actions: [{type, value: KEYS[key] || key}]}]});
  }

  async holdUntil(key, condition) {
    await this.setKey('keyDown', key);
    await condition();
    await this.setKey('keyUp', key);
  }

  // The walker's own ROM, with no set-up, waits for Start.
  passTitle() {
    return this.holdUntil('Return', () => this.holdUntil('Right', () => this.seesMotion()));
  }

  // Each action is a selector or a point to move to, or `down` or `up`.
  async finger(id, ...steps) {
    const actions = [];
    for (const step of steps) {
      if (step === 'down') actions.push({type: 'pointerDown', button: 0});
      else if (step === 'up') actions.push({type: 'pointerUp', button: 0});
      else actions.push({type: 'pointerMove', ...step.x ? step : await this.locate(step)});
    }
    await this.command('input.performActions',
      {actions: [{type: 'pointer', id, parameters: {pointerType: 'touch'}, actions}]});
  }

  // Waits until the first screen has changed so many times, which is at least so many frames.
  async seesMotion(changes = 3) {
    await this.run(async (count) => {
      const digest = () => {
        const canvas = document.querySelector('#screens canvas');
        const {data} = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        return new Int32Array(data.buffer).reduce((sum, pixel) => sum * 31 + pixel | 0);
      };
      for (let left = count; left > 0; --left) {
        for (const before = digest(); digest() === before;) {
          await new Promise((resolve) => setTimeout(resolve, 15));
        }
      }
    }, changes).catch(async (error) => {
      throw new Error(`${error.message}, with no new picture: ${await this.text('body')}`);
    });
  }

  // Moves the downloads into the scene's folder, and returns the one with that ending.
  async downloaded(ending, count = 1) {
    const names = await eventually(() => `a download, among ${fs.readdirSync(this.downloads)}`,
      () => {
        const all = fs.readdirSync(this.downloads);
        // Firefox holds a file's place with an empty one.
        const isWhole = (name) => !/^\.|\.(crdownload|part)$/.test(name) &&
            fs.statSync(path.join(this.downloads, name)).size > 0;
        return all.length >= count && all.every(isWhole) && all;
      });
    for (const name of names) fs.renameSync(path.join(this.downloads, name), this.scene.path(name));
    return this.scene.path(names.find((name) => name.endsWith(ending)));
  }

  // The page's notice names every file that comes.
  async saveReplay() {
    await this.run(() => document.querySelector('#toasts').replaceChildren());
    await this.choose('Menu');
    await this.choose('Save replay');
    await this.sees('#toasts', /Saving/);
    return this.downloaded('.replay', (await this.text('#toasts')).match(/\d-\d{6}/g).length);
  }

  // Opens a room for the chosen game, and returns its invite.
  async host(...choices) {
    for (const label of ['Host a room', ...choices, 'Open the room']) await this.choose(label);
    return this.invite();
  }

  async invite() {
    await this.sees('#invite', /#\w{12}$/);
    return this.text('#invite');
  }

  async openRom(url, file) {
    await this.visit(url);
    await this.pick('Open a ROM…', file);
    await this.sees('#games input:checked + div small', /\.gba$/);
  }
}

module.exports = {Player, BROWSERS_WITH_SOUND, PHONE, PHONE_ON_ITS_SIDE};

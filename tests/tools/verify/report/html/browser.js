// Drives Chromium or Firefox with a real mouse, finger and keyboard, by WebDriver BiDi.
/* eslint-env node */
'use strict';

const {spawn} = require('child_process');
const {once} = require('events');
const fs = require('fs');
const path = require('path');
const {pathToFileURL} = require('url');
const WebSocket = require('ws');

const KEYS = {Tab: '\uE004', Enter: '\uE007', Shift: '\uE008', End: '\uE010', Home: '\uE011',
  Left: '\uE012', Up: '\uE013', Right: '\uE014', Down: '\uE015', Escape: '\uE00C',
  Backspace: '\uE003'};

// Neither may reach the network, beyond this machine.
const LAUNCHERS = {
  chromium: (home) => ({
    command: ['chromedriver', '--port=0'],
    port: /started successfully on port (\d+)/,
    capabilities: {'goog:chromeOptions': {args: ['--headless', '--disable-gpu',
      '--remote-debugging-pipe', '--no-proxy-server',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      `--user-data-dir=${home}`, ...(process.getuid() === 0 ? ['--no-sandbox'] : [])]}},
  }),
  firefox: (home) => {
    fs.writeFileSync(path.join(home, 'user.js'),
      'user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);\n');
    return {
      command: ['firefox-esr', '--headless', '--profile', home, '--remote-debugging-port', '0'],
      port: /listening on ws:\/\/127.0.0.1:(\d+)/,
      capabilities: {},
    };
  },
};

const DEADLINE_MS = 60000;

// As `new Promise`, but it is rejected at the deadline.
function timedPromise(what, executor) {
  let timer;
  return new Promise((resolve, reject) => {
    timer = setTimeout(() => reject(new Error(`${what} timed out`)), DEADLINE_MS);
    executor(resolve, reject);
  }).finally(() => clearTimeout(timer));
}

function printed(child, pattern) {
  return timedPromise(`waiting for ${pattern}`, (resolve, reject) => {
    let text = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        const found = pattern.exec(text += chunk);
        if (found) resolve(found[1]);
      });
    }
    child.on('error', reject).on('exit', () => reject(new Error(`it has ended:\n${text}`)));
  });
}

class Browser {
  // It keeps its files in `folder`.
  static async launch(name, folder, moreCapabilities = {}) {
    const home = fs.mkdtempSync(path.join(folder, name));
    const {command: [program, ...args], port, capabilities} = LAUNCHERS[name](home);
    const child = spawn(program, args, {env: {...process.env, HOME: home}});
    const socket = new WebSocket(`ws://127.0.0.1:${await printed(child, port)}/session`);
    await once(socket, 'open', {signal: AbortSignal.timeout(DEADLINE_MS)});
    const browser = new this(child, socket);
    await browser.send('session.new',
      {capabilities: {alwaysMatch: {...capabilities, ...moreCapabilities}}});
    await browser.send('session.subscribe', {events: ['log.entryAdded']});
    ({context: browser.context} = await browser.send('browsingContext.create', {type: 'tab'}));
    return browser;
  }

  constructor(child, socket) {
    this.child = child;
    this.socket = socket.on('message', (text) => this.receive(JSON.parse(text)));
    this.answers = [];
    this.errors = [];  // that pages have thrown or logged
  }

  send(method, params) {
    return timedPromise(method, (resolve, reject) => {
      const answer = ({error, message, result}) =>
        error ? reject(new Error(`${method}: ${message}`)) : resolve(result);
      this.socket.send(JSON.stringify({id: this.answers.push(answer) - 1, method, params}));
    });
  }

  receive(message) {
    if (message.type !== 'event') this.answers[message.id](message);
    else if (message.params.level === 'error') this.errors.push(message.params.text);
  }

  command(method, params) {
    return this.send(method, {context: this.context, ...params});
  }

  async close() {
    const ended = once(this.child, 'exit', {signal: AbortSignal.timeout(DEADLINE_MS)});
    await this.send('browser.close', {});
    this.socket.terminate();
    this.child.kill();
    await ended;
  }

  // Calls a function in the page. Its arguments and its result travel as JSON.
  async run(code, ...args) {
    const {result, exceptionDetails} = await this.send('script.evaluate', {
      expression: `(async () => JSON.stringify([await (${code})(...${JSON.stringify(args)})]))()`,
      target: {context: this.context},
      awaitPromise: true,
    });
    if (exceptionDetails) throw new Error(`${exceptionDetails.text}, in ${code}`);
    return JSON.parse(result.value)[0];
  }

  async until(condition, ...args) {
    for (const deadline = Date.now() + DEADLINE_MS; !await this.run(condition, ...args);) {
      if (Date.now() > deadline) throw new Error(`it never held: ${condition} ${this.errors}`);
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
  }

  // Until the chosen replay is drawn.
  settle() {
    return this.until(() => document.querySelector('main[aria-busy=false]') !== null);
  }

  async open(file, [width, height] = [1280, 800], hash = '') {
    await this.command('browsingContext.setViewport', {viewport: {width, height}});
    // A query makes it a new document, even of the same file.
    const url = `${pathToFileURL(file)}?${this.answers.length}${hash}`;
    await this.load('browsingContext.navigate', {url});
  }

  reload() {
    return this.load('browsingContext.reload', {});
  }

  // The page before must not be taken for the one that is coming.
  async load(method, params) {
    await this.run(() => document.querySelectorAll('main').forEach((main) => {
      main.removeAttribute('aria-busy');
    }));
    await this.command(method, {...params, wait: 'complete'});
    await this.settle();
  }

  async screenshot(file) {
    const {data} = await this.command('browsingContext.captureScreenshot');
    fs.writeFileSync(file, data, 'base64');
  }

  // Of those that show.
  texts(selector) {
    return this.run((all) => [...document.querySelectorAll(all)]
      .filter((found) => found.checkVisibility())
      .map((found) => found.matches('input') ? found.value :
        found.innerText.replace(/\s+/g, ' ').trim()), selector);
  }

  async text(selector) {
    return (await this.texts(selector)).join('; ');
  }

  // Scrolls it into view, and gives the point that is this share of the way across it.
  locate(selector, share = 0.5) {
    return this.run((one, across) => {
      document.querySelector(one).scrollIntoView({block: 'nearest'});
      const {left, top, width, height} = document.querySelector(one).getClientRects()[0];
      return {x: Math.round(left + width * across), y: Math.round(top + height / 2)};
    }, selector, share);
  }

  // Puts a `mouse` or `touch` down at the first point, and lifts it at the last.
  async stroke(pointerType, ...points) {
    const [first, ...rest] = points.map((point) => ({type: 'pointerMove', ...point}));
    await this.command('input.performActions', {actions: [{
      type: 'pointer',
      id: pointerType,
      parameters: {pointerType},
      actions: [first, {type: 'pointerDown', button: 0}, ...rest, {type: 'pointerUp', button: 0}],
    }]});
    await this.settle();
  }

  // Puts two fingers down side by side, and moves them apart.
  async spread({x, y}, from, to) {
    await this.command('input.performActions', {actions: [-1, 1].map((side) => {
      const moveTo = (reach) => ({type: 'pointerMove', x: x + side * reach, y});
      return {
        type: 'pointer',
        id: `finger ${side}`,
        parameters: {pointerType: 'touch'},
        actions: [moveTo(from), {type: 'pointerDown', button: 0}, moveTo((from + to) / 2),
          moveTo(to), {type: 'pointerUp', button: 0}],
      };
    })});
  }

  async turnWheel(point, deltaY) {
    await this.command('input.performActions', {actions: [
      {type: 'wheel', id: 'wheel', actions: [{type: 'scroll', ...point, deltaX: 0, deltaY}]}]});
  }

  async click(selector, pointerType = 'mouse') {
    await this.stroke(pointerType, await this.locate(selector));
  }

  // Each is a character, a name in KEYS, or a list of those to hold together.
  async press(...chords) {
    const actions = chords.flatMap((chord) => ['keyDown', 'keyUp'].flatMap(
      (type) => [chord].flat().map((key) => ({type, value: KEYS[key] || key}))));
    await this.command('input.performActions', {actions: [{type: 'key', id: 'keys', actions}]});
    await this.settle();
  }
}

module.exports = {Browser, BROWSERS: Object.keys(LAUNCHERS), KEYS, printed, timedPromise};

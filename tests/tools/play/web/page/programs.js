// The programs and sites that a page is tested against. They end with their scene.
/* eslint-env node */
'use strict';

const assert = require('assert').strict;
const {spawn, spawnSync} = require('child_process');
const {once} = require('events');
const fs = require('fs');
const http = require('http');
const net = require('net');
const path = require('path');
const {printed, timedPromise} = require('../../../verify/report/html/browser.js');

const PROGRAMS = {
  'framelock': path.resolve('tools/cli/framelock'),
  'framelock-gba': path.resolve('tools/cli/gba/framelock-gba'),
  'framelock-server': path.resolve('tools/cli/server/framelock-server'),
};
const ROMS = path.resolve('tests/tools/machines/rom');
const TYPES = {'.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript',
  '.svg': 'image/svg+xml'};

// This is a folder, with the programs that run in it.
class Scene {
  constructor(parent) {
    this.folder = fs.mkdtempSync(path.join(parent, 'scene'));
    this.options = {cwd: this.folder, env: {HOME: this.folder}, encoding: 'utf8'};
    this.cleanUps = [];
  }

  async end() {
    for (const cleanUp of this.cleanUps.reverse()) await cleanUp();
  }

  path(name) {
    return path.join(this.folder, name);
  }

  write(name, contents) {
    fs.writeFileSync(this.path(name), contents);
    return this.path(name);
  }

  // Copies a test ROM or its ELF.
  rom(name, newName = name) {
    return this.write(newName, fs.readFileSync(path.join(ROMS, name)));
  }

  // Writes a replay of framelock's own game, for a window's --inputs. The line has every column.
  race(line) {
    return this.write('race.replay', `level ${path.resolve('replays/levels/derby.level')}\n` +
        `tuning modern\nplayers ${line.split('|').length}\n${line}\n`);
  }

  // Returns what a program printed, which must succeed.
  run(program, ...args) {
    const {status, stdout, stderr} =
        spawnSync(PROGRAMS[program] || program, args, {...this.options, timeout: 60000});
    assert.equal(status, 0, `${program} ${args.join(' ')}: ${stdout}${stderr}`);
    return stdout;
  }

  // Returns the rows of a replay's trace, by the names of their columns.
  trace(replay) {
    const [names, ...rows] = this.run('framelock', 'run', replay).trim().split('\n')
      .filter((line) => !line.startsWith('#')).map((line) => line.split(','));
    return rows.map((cells) => Object.fromEntries(names.map((name, i) => [name, cells[i]])));
  }

  start(program, ...args) {
    const child = spawn(PROGRAMS[program], args, this.options);
    const closed = once(child, 'close');
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => output += text);
    this.cleanUps.push(() => child.kill('SIGKILL'));
    return Object.assign(child, {
      async succeeds() {
        const [code] = await timedPromise(program, (resolve) => closed.then(resolve));
        assert.equal(code, 0, output);
        return output;
      },
    });
  }

  // Starts framelock-server, and returns the address of its page.
  async serve(...args) {
    this.server = this.start('framelock-server', '--listen', '127.0.0.1:0', ...args);
    this.address = await printed(this.server, /listening on (\S+)\n/);
    return `http://${this.address}/`;
  }

  // Forwards a new port to the server. After `mute`, the server hears no more from the connections
  // that are open, and the promise waits until it has closed them.
  async forward() {
    const pairs = new Set();
    const listener = net.createServer((near) => {
      const far = net.connect(Number(this.address.split(':')[1]), '127.0.0.1');
      const pair = {near, far};
      pairs.add(pair);
      far.on('close', () => pairs.delete(pair));
      for (const socket of [near, far]) socket.on('error', () => {});
      this.cleanUps.push(() => [near, far].forEach((socket) => socket.destroy()));
      near.pipe(far).pipe(near);
    });
    await once(listener.listen(0, '127.0.0.1'), 'listening');
    this.cleanUps.push(() => listener.close());
    const mute = () => Promise.all([...pairs].map(({near, far}) => {
      near.unpipe(far);
      return timedPromise('a hang-up', (resolve) => far.on('close', resolve));
    }));
    return {url: `http://127.0.0.1:${listener.address().port}/`, mute};
  }

  // Opens a room from a window.
  async host(...args) {
    const window = this.start('framelock-gba', 'host', this.address, ...args);
    return Object.assign(window, {invite: await printed(window, /invite (\S+)\n/)});
  }

  // Serves the folder as a plain web host would, with no special headers.
  async serveFiles() {
    const server = http.createServer((request, response) => {
      const file = this.path(new URL(request.url, 'http://host').pathname
        .replace(/\/$/, '/index.html'));
      fs.readFile(file, (error, bytes) => response.writeHead(error ? 404 : 200,
        {'Content-Type': TYPES[path.extname(file)] || 'application/octet-stream'}).end(bytes));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    this.cleanUps.push(() => server.closeAllConnections(), () => server.close());
    return `http://127.0.0.1:${server.address().port}/`;
  }

  // Writes a static site into a sub-folder, and returns its address.
  async publish(...args) {
    this.run('framelock-gba', 'web', '-o', 'games/mine', ...args);
    return `${await this.serveFiles()}games/mine/`;
  }
}

module.exports = {Scene};

// Presents the WebAssembly module as a Core. module.cc and calls.cc are the other side.

import {ScriptValues} from './script_values.js';
import {Sockets} from './sockets.js';

/** @typedef {{memory: WebAssembly.Memory, _initialize(): void, call(): void}} Exports */

/** Returns the local date and time as the digits YYYYMMDDHHMMSS. */
function localTime() {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60000);
  return Number(local.toISOString().slice(0, 19).replace(/\D/g, ''));
}

/** The C library asks for these, though the module has no files or environment variables. */
function libraryImports() {
  const succeed = () => 0;
  const failAsBadFile = () => 8;
  return {
    env: {emscripten_notify_memory_growth: succeed},
    wasi_snapshot_preview1: {
      clock_time_get: succeed,
      environ_get: succeed,
      environ_sizes_get: succeed,
      fd_close: failAsBadFile,
      fd_read: failAsBadFile,
      fd_seek: failAsBadFile,
      fd_write: failAsBadFile,
      proc_exit() {
        throw new Error('the game has stopped on a fault of framelock');
      },
    },
  };
}

/**
 * @param {WebAssembly.Module} module
 * @param {string | null} serverUrl
 * @param {CoreEvents} events
 * @returns {Promise<Core>}
 */
export async function makeCore(module, serverUrl, events) {
  /** @type {ScriptValues} */
  const values = new ScriptValues(() => wasm.memory);

  /** @param {string} name */
  function call(name, given = {}) {
    const answer = values.exchange({...given, call: name}, wasm.call);
    if ('error' in answer) throw new Error(answer.error);
    return answer;
  }

  const sockets = new Sockets(serverUrl, {
    opened: id => call('socketOpened', {id}),
    received: (id, bytes) => call('socketReceived', {id, bytes}),
    closed: id => call('socketClosed', {id}),
  });

  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const page = {
    ...values.imports(),
    milliseconds: () => performance.now(),
    localTime,
    tell: (address, size) => events.tell(values.text(address, size)),
    storeRecording: isFinal => events.storeRecording(values.open[0].recording, isFinal !== 0),
    storeSave: (address, size) => events.storeSave(values.view(address, size).slice()),
    openSocket: id => sockets.open(id),
    sendOnSocket: (id, address, size) => sockets.send(id, values.view(address, size).slice()),
    closeSocket: id => sockets.close(id),
  };

  const instance = await WebAssembly.instantiate(module, {...libraryImports(), page});
  const wasm = /** @type {Exports} */ (instance.exports);
  wasm._initialize();

  return {
    ...call('constants'),
    openOwnGame: () => call('openOwnGame'),
    openSiteGame: game => call('openSiteGame', {game}),
    openRom: (name, rom) => call('openRom', {name, rom}),
    openRoomGame: rom => call('openRoomGame', {rom}),
    romBytes: () => call('romBytes').bytes,
    checkSave: save => void call('checkSave', {save}),
    lookUp: code => void call('lookUp', {code}),
    play: options => void call('play', options),
    host: options => void call('host', options),
    join: options => void call('join', options),
    watch: options => void call('watch', options),
    stop: () => void call('stop'),
    download: () => void call('download'),
    request: what => void call('request', {what}),
    hold: buttons => void call('hold', {buttons}),
    update: () => void call('update'),
    status: () => call('status'),
    picture(screen) {
      const {bytes} = call('picture', {screen});
      return bytes ? new Uint8ClampedArray(bytes.buffer) : null;
    },
    takeSound: () => new Int16Array(call('takeSound').bytes.buffer),
    recording() {
      const recording = call('recording');
      return recording.files ? recording : null;
    },
  };
}

/**
 * @param {URL} moduleUrl
 * @param {string | null} serverUrl
 * @param {CoreEvents} events
 */
export async function loadCore(moduleUrl, serverUrl, events) {
  const response = await fetch(moduleUrl);
  if (!response.ok) throw new Error(`the site lacks ${moduleUrl.pathname} (${response.status})`);
  // Some hosts give the module the wrong type, which compileStreaming would refuse.
  return makeCore(await WebAssembly.compile(await response.arrayBuffer()), serverUrl, events);
}

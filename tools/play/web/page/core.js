// Presents the WebAssembly module as a Core. module.cc and calls.cc are the other side.

import {Sockets} from './sockets.js';

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(size: number) => number} makeInput
 * @property {(jsonSize: number) => number} call
 * @property {(id: number) => void} socketOpened
 * @property {(id: number) => void} socketReceived
 * @property {(id: number) => void} socketClosed
 */

/** @typedef {{address: number, size: number}} Place */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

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
  /** @type {(address: number, size: number) => Uint8Array} */
  const view = (address, size) => new Uint8Array(wasm.memory.buffer, address >>> 0, size);
  /** @param {Place} place */
  const copy = place => view(place.address, place.size).slice();

  /** @param {Uint8Array[]} parts */
  function writeInput(...parts) {
    let address = wasm.makeInput(parts.reduce((size, part) => size + part.length, 0));
    if (address === 0) throw new Error('this device has too little memory for that file');
    for (const part of parts) {
      view(address, part.length).set(part);
      address += part.length;
    }
  }

  /**
   * @param {string} name
   * @param {object} options
   * @param {Uint8Array} [bytes]
   */
  function call(name, options = {}, bytes = undefined) {
    const json = encoder.encode(JSON.stringify({...options, call: name, hasBytes: !!bytes}));
    writeInput(json, bytes || new Uint8Array());
    const address = wasm.call(json.length) >>> 0;
    const memory = new Uint8Array(wasm.memory.buffer, address);
    const answer = JSON.parse(decoder.decode(memory.subarray(0, memory.indexOf(0))));
    if ('error' in answer) throw new Error(answer.error);
    return answer.value;
  }

  /**
   * @param {{name: string, frames: number, files: {name: string, bytes: Place}[]}} placed
   * @returns {Recording}
   */
  function copyRecording(placed) {
    return {...placed, files: placed.files.map(({name, bytes}) => ({name, bytes: copy(bytes)}))};
  }

  const sockets = new Sockets(serverUrl, {
    opened: id => wasm.socketOpened(id),
    received(id, bytes) {
      writeInput(bytes);
      wasm.socketReceived(id);
    },
    closed: id => wasm.socketClosed(id),
  });

  /** @type {Record<string, (...numbers: number[]) => void>} */
  const page = {
    milliseconds: () => performance.now(),
    localTime,
    tell: (address, size) => events.tell(decoder.decode(view(address, size))),
    storeRecording(address, size, isFinal) {
      const placed = JSON.parse(decoder.decode(view(address, size)));
      events.storeRecording(copyRecording(placed), isFinal !== 0);
    },
    storeSave: (address, size) => events.storeSave(copy({address, size})),
    openSocket: id => sockets.open(id),
    sendOnSocket: (id, address, size) => sockets.send(id, copy({address, size})),
    closeSocket: id => sockets.close(id),
  };

  const instance = await WebAssembly.instantiate(module, {...libraryImports(), page});
  const wasm = /** @type {Exports} */ (instance.exports);
  wasm._initialize();

  return {
    ...call('constants'),
    openOwnGame: () => call('openOwnGame'),
    openSiteGame: bytes => call('openSiteGame', {}, bytes),
    openRom: (name, bytes) => call('openRom', {name}, bytes),
    openRoomGame: rom => call('openRoomGame', {}, rom),
    romBytes: () => copy(call('romBytes')),
    checkSave: save => call('checkSave', {}, save),
    lookUp: code => call('lookUp', {code}),
    play: ({save}) => call('play', {}, save),
    host: ({save, ...options}) => call('host', options, save),
    join: ({save, ...options}) => call('join', options, save),
    watch: options => call('watch', options),
    stop: () => call('stop'),
    download: () => call('download'),
    request: what => call('request', {what}),
    hold: buttons => call('hold', {buttons}),
    update: () => call('update'),
    status: () => call('status'),
    picture(screen) {
      const place = call('picture', {screen});
      return place && new Uint8ClampedArray(copy(place).buffer);
    },
    takeSound: () => new Int16Array(copy(call('takeSound')).buffer),
    recording() {
      const placed = call('recording');
      return placed && copyRecording(placed);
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

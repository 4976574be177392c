// This is the page's end of the worker that runs the module.

import {step} from './flow.js';

const worker = new Worker('worker.js', {type: 'module'});

/** @type {Map<string, Set<Function>>} */
const listeners = new Map();
/** @type {WorkerEvents['answered'][]} */
const callers = [];

/** @type {Status} */
export let status = {phase: 'idle', failure: null, screens: 0, room: null};
/** @type {CoreLimits} */
export let limits;

/**
 * @template {keyof WorkerEvents} Name
 * @param {Name} name
 * @param {WorkerEvents[Name]} listener
 * @returns {() => void} It removes the listener.
 */
export function on(name, listener) {
  const set = listeners.get(name) || new Set();
  listeners.set(name, set.add(listener));
  return () => set.delete(listener);
}

/** @param {[keyof WorkerEvents, ...unknown[]]} event */
function dispatch([name, ...args]) {
  for (const listener of [...listeners.get(name) || []]) listener(...args);
}

/**
 * Nothing may be called until this has finished.
 * @param {string | null} serverUrl
 * @returns {Promise<void>}
 */
export async function loadModule(serverUrl) {
  worker.postMessage(serverUrl);
  limits = await new Promise((resolve) => on('loaded', resolve));
}

/**
 * This is a step of the present flow.
 * @template {keyof WorkerCalls} Name
 * @param {Name} name
 * @param {Parameters<WorkerCalls[Name]>} args
 * @returns {Promise<ReturnType<WorkerCalls[Name]>>}
 */
export function call(name, ...args) {
  const ports = /** @type {unknown[]} */ (args).filter((arg) => arg instanceof MessagePort);
  worker.postMessage([name, ...args], /** @type {MessagePort[]} */ (ports));
  return step(new Promise((resolve, reject) => {
    callers.push((/** @type {any} */ value, error) =>
      error === null ? resolve(value) : reject(new Error(error)));
  }));
}

/**
 * This is a step of the present flow.
 * @param {(status: Status) => boolean} condition
 * @returns {Promise<Status>}
 */
export function until(condition) {
  return step(new Promise((resolve) => {
    if (condition(status)) return resolve(status);
    const stopListening = on('statusChanged', () => {
      if (!condition(status)) return;
      stopListening();
      resolve(status);
    });
  }));
}

on('statusChanged', (changed) => status = changed);
on('answered', (value, error) => callers.splice(0, 1)[0](value, error));
worker.addEventListener('message', ({data}) => dispatch(data));
worker.addEventListener('error', ({message}) =>
  dispatch(['broken', message || 'a file is missing']));

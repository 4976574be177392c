// The browser keeps things for the page, unless its storage is full or off. Play goes on then.

import {warn} from './toasts.js';

/** Small values are kept as JSON. */
class Settings {
  /** @param {() => Storage} storage Even naming a storage throws where it is off. */
  constructor(storage) {
    this.storage = storage;
    /** @type {Map<string, unknown>} */
    this.unkept = new Map();
  }

  /**
   * @template T
   * @param {string} key
   * @param {T} otherwise
   * @returns {T}
   */
  get(key, otherwise) {
    if (this.unkept.has(key)) return /** @type {T} */ (this.unkept.get(key));
    try {
      const text = this.storage().getItem(`framelock.${key}`);
      return text === null ? otherwise : JSON.parse(text);
    } catch {
      return otherwise;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value
   * @param {string} loss This tells the player what follows if it cannot be kept.
   */
  set(key, value, loss) {
    try {
      this.storage().setItem(`framelock.${key}`, JSON.stringify(value));
      this.unkept.delete(key);
    } catch (error) {
      this.unkept.set(key, value);
      warnOfLoss(error, loss);
    }
  }
}

export const settings = new Settings(() => localStorage);
export const tabSettings = new Settings(() => sessionStorage);

/**
 * @param {string} key
 * @param {unknown} value
 */
export function keepSetting(key, value) {
  settings.set(key, value, 'your name, keys and volume last only until you close this tab.');
}

const STATES = new Map([
  ['QuotaExceededError', 'full'],
  ['VersionError', 'from a newer framelock page'],
]);

/** @type {Set<string>} */
const toldLosses = new Set();

/**
 * @param {unknown} error
 * @param {string} loss
 */
function warnOfLoss(error, loss) {
  if (toldLosses.has(loss)) return;
  toldLosses.add(loss);
  const state = error instanceof DOMException && STATES.get(error.name) || 'off';
  warn(`This browser’s storage is ${state}, so ${loss}`);
}

const STORE = 'values';

/** @type {Promise<IDBDatabase> | null} */
let database = null;

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open('framelock', 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      // This comes when the player clears the site's data.
      request.result.onclose = () => database = null;
      resolve(request.result);
    };
  });
}

/**
 * Gives `use` the value under a key, and waits until what it writes is stored.
 * @param {string} key
 * @param {IDBTransactionMode} mode
 * @param {(value: any, store: IDBObjectStore) => void} use
 * @returns {Promise<void>}
 */
async function transact(key, mode, use) {
  database = database || openDatabase();
  const transaction = (await database).transaction(STORE, mode);
  const store = transaction.objectStore(STORE);
  const request = store.get(key);
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
    request.onsuccess = () => {
      try {
        use(request.result, store);
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    };
  });
}

/**
 * @param {string} key
 * @returns {Promise<any>} It is undefined if nothing is kept.
 */
export async function load(key) {
  let stored;
  await transact(key, 'readonly', (value) => stored = value).catch(() => {});
  return stored;
}

/**
 * @param {string} prefix
 * @returns {Promise<any[]>} These are the values whose keys begin with it.
 */
export async function loadAll(prefix) {
  /** @type {any[]} */
  let stored = [];
  await transact(prefix, 'readonly', (_, store) => {
    const request = store.getAll(IDBKeyRange.bound(prefix, `${prefix}\uFFFF`));
    request.onsuccess = () => stored = request.result;
  }).catch(() => {});
  return stored;
}

/**
 * Changes a value in one transaction, which no other tab can come between.
 * @template T
 * @param {string} key
 * @param {(old: T | undefined, store: IDBObjectStore) => T} change It may write other keys too.
 * @param {string} loss This tells the player what follows if it cannot be kept.
 * @returns {Promise<boolean>} It says whether the change was kept.
 */
export async function update(key, change, loss) {
  try {
    await transact(key, 'readwrite', (old, store) => store.put(change(old, store), key));
    return true;
  } catch (error) {
    warnOfLoss(error, loss);
    return false;
  }
}

/**
 * This keeps the newest few of something large. Their summaries can be listed without their bytes.
 * @template {{id: string}} Summary
 * @template Content
 */
export class RecentList {
  /**
   * @param {string} name
   * @param {number} capacity
   * @param {string} loss
   */
  constructor(name, capacity, loss) {
    this.name = name;
    this.capacity = capacity;
    this.loss = loss;
    /**
     * What the browser would not keep lasts as long as the tab.
     * @type {Map<string, [Summary, Content]>}
     */
    this.unkept = new Map();
  }

  /** @returns {Promise<Summary[]>} The newest comes first. */
  async list() {
    /** @type {Summary[]} */
    const kept = await load(this.name) || [];
    return [...[...this.unkept.values()].map(([summary]) => summary).reverse(),
      ...kept.filter(({id}) => !this.unkept.has(id))];
  }

  /**
   * @param {string} id
   * @returns {Promise<Content | undefined>}
   */
  async get(id) {
    const unkept = this.unkept.get(id);
    return unkept ? unkept[1] : load(`${this.name}/${id}`);
  }

  /**
   * @param {Summary} summary It replaces any other with its id.
   * @param {Content} content
   */
  async put(summary, content) {
    const isKept = await this.change(summary.id, (others, store) => {
      for (const {id} of others.splice(this.capacity - 1)) store.delete(`${this.name}/${id}`);
      store.put(content, `${this.name}/${summary.id}`);
      return [summary, ...others];
    });
    if (isKept) return;
    this.unkept.set(summary.id, [summary, content]);
    if (this.unkept.size > this.capacity) this.unkept.delete([...this.unkept.keys()][0]);
  }

  /** @param {string} id */
  async remove(id) {
    await this.change(id, (others, store) => {
      store.delete(`${this.name}/${id}`);
      return others;
    });
  }

  /**
   * @param {string} id
   * @param {(others: Summary[], store: IDBObjectStore) => Summary[]} makeList
   */
  async change(id, makeList) {
    const isKept = await update(this.name, (/** @type {Summary[]} */ old = [], store) =>
      makeList(old.filter((other) => other.id !== id), store), this.loss);
    this.unkept.delete(id);
    return isKept;
  }
}

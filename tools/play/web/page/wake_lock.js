// A phone that nobody touches goes to sleep, and would leave the room that it waits in or watches.

/** @type {Promise<{release(): void} | null> | null} */
let lock = null;

/** @param {boolean} isWanted A browser gives no lock to a hidden page. */
export function keepAwake(isWanted) {
  // TypeScript 4.8 does not know it.
  const wakeLock = Reflect.get(navigator, 'wakeLock');
  if (!wakeLock || isWanted === (lock !== null)) return;
  if (lock) lock.then((held) => held && held.release());
  lock = isWanted ? wakeLock.request('screen').catch(() => null) : null;
}

// A flow is an async function that leads the player somewhere, such as into a room. Only one runs
// at a time: when the player turns elsewhere, the old flow never wakes from its present step.

let current = {};

/** @param {() => Promise<void>} flow */
export function startFlow(flow) {
  current = {};
  flow();
}

/**
 * A flow awaits everything through this.
 * @template T
 * @param {Promise<T>} promise
 * @returns {Promise<T>}
 */
export function step(promise) {
  const owner = current;
  return new Promise((resolve, reject) => {
    promise.then((value) => owner === current && resolve(value),
      (error) => owner === current && reject(error));
  });
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return step(new Promise((resolve) => setTimeout(resolve, milliseconds)));
}

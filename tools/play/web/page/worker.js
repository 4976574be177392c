// The worker runs the module and keeps its time, since a hidden tab's own timers all but stop.

import {loadCore} from './core.js';

// After a longer stall than this, the lost time is given up and not run at full speed.
const MOST_LATE_MS = 100;

/**
 * @template {keyof WorkerEvents} Name
 * @param {Name} name
 * @param {Parameters<WorkerEvents[Name]>} args
 * @param {Transferable[]} transfer
 */
function send(name, args, transfer = []) {
  postMessage([name, ...args], {transfer});
}

/** @param {unknown} error */
function textOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * @param {number} periodMs
 * @param {() => void} tick If it throws, the clock stops.
 */
function startClock(periodMs, tick) {
  // A timer that a timer has set waits at least 4 ms, so each is set from a message.
  const {port1, port2} = new MessageChannel();
  let due = performance.now();
  const run = () => {
    tick();
    due = Math.max(due + periodMs, performance.now() - MOST_LATE_MS);
    port1.postMessage(null);
  };
  port2.onmessage = () => {
    const wait = due - performance.now();
    if (wait > 0) setTimeout(run, wait);
    else run();
  };
  run();
}

/** @param {Core} core */
function serve(core) {
  let wantsPause = false;
  let isVisible = true;
  /** @type {MessagePort | null} */
  let speaker = null;
  let sentStatus = '';

  /** @type {Record<string, Function> & Omit<WorkerCalls, keyof Core>} */
  const ownCalls = {
    setPaused(isPaused) { wantsPause = isPaused; },
    setVisible(is) { isVisible = is; },
    setSpeaker(port) { speaker = port; },
  };

  function sendStatus() {
    const status = core.status();
    // The rollback changes with every frame, and the page does not show it.
    const text = JSON.stringify(status, (key, value) => key === 'rollback' ? 0 : value);
    if (text !== sentStatus) send('statusChanged', [status]);
    sentStatus = text;
    return status;
  }

  /** @param {Status} status */
  function sendSound({phase}) {
    const samples = core.takeSound();
    /** @type {SoundMessage} */
    const message =
        phase === 'playing' ? {samples, samplesPerSecond: core.samplesPerSecond} : null;
    if (speaker) speaker.postMessage(message);
  }

  /** @param {Status} status */
  function sendPictures({screens}) {
    const pictures = Array.from({length: screens}, (_, screen) => core.picture(screen));
    send('pictures', [pictures], pictures.flatMap((picture) => picture ? [picture.buffer] : []));
  }

  onmessage = ({data: [name, ...args]}) => {
    /** @type {Parameters<WorkerEvents['answered']>} */
    let answer;
    try {
      answer = [(ownCalls[name] || Reflect.get(core, name)).apply(core, args), null];
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) throw error;
      answer = [null, textOf(error)];
    }
    // The caller must not go on with the status from before its call.
    sendStatus();
    send('answered', answer);
  };

  const {framesPerSecond, maxRomBytes, maxSaveBytes} = core;
  send('loaded', [{framesPerSecond, maxRomBytes, maxSaveBytes}]);
  startClock(1000 / framesPerSecond, () => {
    core.update();
    const status = sendStatus();
    sendSound(status);
    if (isVisible && status.phase === 'playing') sendPictures(status);
    if (!status.room && status.phase === (wantsPause ? 'playing' : 'paused')) {
      core.request('freeze');
    }
  });
}

onmessage = ({data: serverUrl}) => {
  loadCore(new URL('framelock.wasm', location.href), serverUrl, {
    tell: (...args) => send('tell', args),
    storeRecording: (...args) => send('storeRecording', args),
    storeSave: (...args) => send('storeSave', args),
  }).then(serve).catch((error) => send('broken', [textOf(error)]));
};

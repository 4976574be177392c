// Plays a seat with the module and no page, under node or in a browser.
/* global globalThis */

/** Has `schedule` deliver what each WebSocket brings, so that late buttons must be guessed. */
export function delaySockets(Socket, schedule, alter = bytes => bytes) {
  globalThis.WebSocket = class extends Socket {
    constructor(url) {
      super(url);
      const later = (name, event) => schedule(() => this[name] && this[name](event));
      this.addEventListener('message', ({data}) => later('messageListener', {data: alter(data)}));
      this.addEventListener('close', event => later('closeListener', event));
    }

    set onmessage(listener) { this.messageListener = listener; }
    set onclose(listener) { this.closeListener = listener; }
  };
}

/** Updates the core at the console's pace until `isDone` says so of its status. */
export async function updateUntil(core, isDone, onUpdate = () => {}) {
  const deadline = performance.now() + 120000;
  for (let due = performance.now(); due < deadline;) {
    const began = performance.now();
    core.update();
    const milliseconds = performance.now() - began;
    const status = core.status();
    core.takeSound();
    onUpdate(status, milliseconds);
    if (status.phase === 'over' || isDone(status)) return status;
    due = Math.max(due + 1000 / core.framesPerSecond, performance.now() - 70);
    await new Promise(resolve => setTimeout(resolve, due - performance.now()));
  }
  throw new Error(`it never ended: ${JSON.stringify(core.status())}`);
}

/** Looks the room up, and opens its game with the shared ROM or else with `ownRom`. */
export async function openRoom(core, code, ownRom) {
  core.lookUp(code);
  const {room, failure} = await updateUntil(core, ({phase}) => phase === 'found');
  if (failure) throw new Error(failure.text);
  if (room.rom && !ownRom) {
    core.download();
    await updateUntil(core, ({phase}) => phase === 'downloaded');
  }
  core.openRoomGame(ownRom);
}

/** Changes the d-pad several times a second until the host leaves. Returns each played update. */
export async function playUntilHostLeaves(core) {
  const directions = [0x10, 0x20, 0, 0x90, 0x10];
  const updates = [];
  const {failure} = await updateUntil(
    core,
    ({room}) => room !== null && room.isInGame && !room.seats[0].isTaken,
    ({phase, room}, milliseconds) => {
      if (phase !== 'playing') return;
      updates.push({at: performance.now(), milliseconds, rollback: room.rollback});
      core.hold(directions[Math.floor(updates.length / 7) % directions.length]);
    });
  if (failure) throw new Error(failure.text);
  core.request('quit');
  await updateUntil(core, () => false);
  return updates;
}

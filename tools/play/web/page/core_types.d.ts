// The WebAssembly module, as core.js presents it. It runs the same session as the window does.
// Any text here may come from another player or a ROM, and so must be shown as text.

/** Every function of a Core throws an Error for bad input. Its message is written for the user. */
interface Core {
  // These choose the game for `play`, `host`, `join` and `watch`.
  /** Opens framelock's own game, with its built-in levels. */
  openOwnGame(): GameInfo;
  /** Opens the game file that `framelock-gba web` wrote. */
  openSiteGame(bytes: Uint8Array): GameInfo;
  /** Opens a ROM from the player's disk. */
  openRom(fileName: string, bytes: Uint8Array): GameInfo;
  /**
   * Opens the game of the room that was looked up. For a ROM's room, `rom` is the player's own copy
   * or a stored one; with none, it is the one that `download` brought.
   */
  openRoomGame(rom?: Uint8Array): GameInfo;
  /** Returns the bytes of the open game's ROM, so that the page can keep a downloaded one. */
  romBytes(): Uint8Array;
  /** Throws unless the bytes can be a save of the open game. */
  checkSave(save: Uint8Array): void;

  // Each of these ends whatever was going on, as `stop` does.
  /** Asks the server about a room, without taking a seat. The phase becomes `found` or `over`. */
  lookUp(code: string): void;
  play(options: {save?: Uint8Array}): void;
  /** `level` is an index into the game's levels. Later games play the levels that follow it. */
  host(options: SeatOptions & {players: number, sharesRom?: boolean, level?: number}): void;
  /** With a `ticket` from an earlier Status, it takes that seat again from any address. */
  join(options: SeatOptions & {code: string, ticket?: string}): void;
  watch(options: {code: string}): void;
  /** Stores the last recording and save, and drops the connection at once. */
  stop(): void;

  /** Call it in the phase `found`, if the room shares its ROM. The phase becomes `downloaded`. */
  download(): void;
  /**
   * `quit` leaves a room politely, and the phase soon becomes `over`. `freeze` pauses or resumes
   * play alone. `restart` starts play alone afresh, or goes back to the room for a rematch.
   */
  request(what: 'quit' | 'freeze' | 'restart'): void;

  /** Bits 0 to 9 are A, B, Select, Start, Right, Left, Up, Down, R and L. No tap is missed. */
  hold(buttons: number): void;
  /** Call it `framesPerSecond` times a second in every phase, also while the tab is hidden. */
  update(): void;
  status(): Status;
  /** Returns a copy of 240 by 160 opaque RGBA pixels, or null while there is nothing to show. */
  picture(screen: number): Uint8ClampedArray | null;
  /** Returns the samples since the last call, left and right in turn, at `samplesPerSecond`. */
  takeSound(): Int16Array;
  /** Returns the present take, or null if nothing has been played. */
  recording(): Recording | null;

  readonly framesPerSecond: number;
  readonly samplesPerSecond: number;
  readonly maxRomBytes: number;
  readonly maxSaveBytes: number;
}

interface CoreEvents {
  /** Gives a line for the player, such as who has left. */
  tell(line: string): void;
  /** A draft comes about once a second, and replaces the last draft of the same take. */
  storeRecording(recording: Recording, isFinal: boolean): void;
  /** Gives the open game's save whenever the game has changed it. */
  storeSave(save: Uint8Array): void;
}

interface GameInfo {
  /** This is the same for the same ROM, so saves and ROMs can be kept under it. */
  id: string;
  title: string;
  /** It is a user's ROM, which has a save and can be shared. Otherwise it is framelock's game. */
  isRom: boolean;
  /** These are the levels of framelock's game that a host can choose from. */
  levels: string[];
}

interface SeatOptions {
  name: string;
  save?: Uint8Array;
  /** Watchers are refused while the room holds a save that is not shared with them. */
  sharesSave?: boolean;
}

interface Recording {
  /** This names the take, and differs from take to take. */
  name: string;
  frames: number;
  /** The first is the .replay. Any others are files that it names, to be saved beside it. */
  files: {name: string, bytes: Uint8Array}[];
}

type Phase =
  | 'idle'
  | 'connecting'
  | 'found'  // these three follow `lookUp`
  | 'downloading'
  | 'downloaded'
  | 'lobby'  // a player or a watcher waits for the room to fill, or for the others to finish
  | 'starting'  // the game's set-up is being played
  | 'catching-up'
  | 'playing'  // alone, in a seat or as a watcher
  | 'paused'
  | 'over';  // for good; `failure` says why, unless the player asked for it

interface Status {
  phase: Phase;
  failure: Failure | null;
  screens: number;
  /** This is null alone, and until the server has answered. */
  room: RoomStatus | null;
}

interface Failure {
  /**
   * This is `unreachable` if the server was never reached, `lost` if it went silent, `game` if the
   * game crashed or cannot start, or else a Goodbye's reason in wire.proto, such as `room_full`.
   */
  reason: string;
  text: string;
}

interface RoomStatus {
  code: string;
  /** This is the server's --public-url, or ''. */
  publicUrl: string;
  seats: SeatStatus[];
  watchers: number;
  /** This is null for a watcher, and after `lookUp`. */
  ownSeat: number | null;
  /** Keep this secret, and give it to `join` after a reload. It is '' without a seat. */
  ticket: string;
  isInGame: boolean;
  /** The connection is down, and the session is trying to get it back. */
  isReconnecting: boolean;
  pingMs: number;
  inputDelay: number;
  /** This counts the frames that the last update played again. */
  rollback: number;
  /** The game has stalled for half a second for the buttons of that seat. */
  waitingFor: number | null;
  /** After `lookUp`, this is the room's ROM. It is null for framelock's own game. */
  rom: {id: string, name: string, isShared: boolean} | null;
  /** This is the share of the ROM that has been sent or received, from 0 to 1. */
  romProgress: number;
}

interface SeatStatus {
  isTaken: boolean;
  /** This may be ''. */
  name: string;
  isBrowser: boolean;
  /** The seat is held for a player whose connection is down. */
  isAway: boolean;
  pingMs: number;
}

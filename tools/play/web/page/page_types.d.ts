// What the page's threads send each other, and what TypeScript does not know of browsers.

/** The page may call these in the worker. */
type WorkerCalls = Omit<Core, 'update' | 'status' | 'picture' | 'takeSound' | keyof CoreLimits |
    'samplesPerSecond'> & {
  /** Only play alone can pause. */
  setPaused(isPaused: boolean): void;
  setVisible(isVisible: boolean): void;
  /** The port leads to the sound's worklet. */
  setSpeaker(port: MessagePort): void;
};

type CoreLimits = Pick<Core, 'framesPerSecond' | 'maxRomBytes' | 'maxSaveBytes'>;

/** The worker sends these, each as `[name, ...arguments]`. */
interface WorkerEvents extends CoreEvents {
  loaded(limits: CoreLimits): void;
  /** The module could not be loaded, or cannot go on. */
  broken(text: string): void;
  /** Calls are answered in order. */
  answered(value: unknown, error: string | null): void;
  statusChanged(status: Status): void;
  pictures(pictures: (Uint8ClampedArray | null)[]): void;
}

/** The worker sends this to the worklet. Null says that the silence which follows is meant. */
type SoundMessage = {samples: Int16Array, samplesPerSecond: number} | null;

/** This is site.json. */
interface Site {
  version: number;
  server: string | null;
  game: string | null;
}

declare const sampleRate: number;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;

interface Navigator {
  /** Only Safari has it. */
  readonly audioSession?: {type: string};
}

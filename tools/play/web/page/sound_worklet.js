// This runs on the audio thread. Its samples come straight from the worker, so a busy page cannot
// hold them up.
/* global sampleRate */

import {SoundBuffer} from './sound_buffer.js';

registerProcessor('speaker', class extends AudioWorkletProcessor {
  constructor() {
    super();
    this.buffer = new SoundBuffer(sampleRate);
    this.nextReport = 0;  // in samples from now
    this.port.onmessage = ({ports: [fromWorker]}) => {
      fromWorker.onmessage = (/** @type {MessageEvent<SoundMessage>} */ {data}) =>
        data ? this.buffer.push(data.samples, data.samplesPerSecond) : this.buffer.rest();
    };
  }

  /**
   * @param {Float32Array[][]} _inputs
   * @param {Float32Array[][]} outputs
   */
  process(_inputs, [output]) {
    this.buffer.pull(output);
    this.nextReport -= output[0].length;
    if (this.nextReport < 0) {
      this.nextReport += sampleRate;
      const {underruns, meanLength, isPlaying} = this.buffer;
      this.port.postMessage({underruns, bufferMs: isPlaying ? Math.round(meanLength * 1000) : 0});
    }
    return true;
  }
});

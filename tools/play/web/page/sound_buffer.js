// The game makes sound a frame at a time by one clock, and the sound card takes it by another. This
// buffer lies between. It plays slightly fast or slow to stay as short as it safely can.

const CAPACITY = 1 << 15;  // in pairs of samples

// These are in seconds. The target is the mean length of the buffer.
const FIRST_TARGET = 0.06;
const LEAST_TARGET = 0.045;
const GREATEST_TARGET = 0.2;
const GROWTH_PER_UNDERRUN = 0.025;
const SHRINKAGE_PER_SECOND = 0.0005;
const GREATEST_EXCESS = 0.15;
const AVERAGING_TIME = 0.5;
const CORRECTION_TIME = 2;
const FADE_TIME = 0.003;

// This is a sixth of a semitone.
const GREATEST_SPEED_CHANGE = 0.01;

export class SoundBuffer {
  /** @param {number} outputRate In samples a second. */
  constructor(outputRate) {
    this.outputRate = outputRate;
    this.inputRate = outputRate;
    this.ring = [new Float32Array(CAPACITY), new Float32Array(CAPACITY)];
    this.written = 0;
    this.position = 0;  // It lies between samples.
    this.target = FIRST_TARGET;
    this.meanLength = 0;
    this.isPlaying = false;
    this.isResting = true;
    this.underruns = 0;
    // A jump in the wave would click, so it goes into an offset that fades.
    this.hasJumped = false;
    this.offsets = [0, 0];
    this.lastOutputs = [0, 0];
    this.fade = Math.exp(-1 / (FADE_TIME * outputRate));
  }

  /** Returns the seconds of sound that wait to be played. */
  length() {
    return (this.written - this.position) / this.inputRate;
  }

  /**
   * @param {Int16Array} samples Left and right in turn.
   * @param {number} rate
   */
  push(samples, rate) {
    this.inputRate = rate;
    this.isResting = false;
    for (let index = 0; index < samples.length; index += 2) {
      const place = this.written++ % CAPACITY;
      this.ring[0][place] = samples[index] / 32768;
      this.ring[1][place] = samples[index + 1] / 32768;
    }
    if (this.length() > this.target + GREATEST_EXCESS) this.skipToTarget();
  }

  /** Says that no more sound is coming for now, so running out is no fault. */
  rest() {
    this.isResting = true;
  }

  /** @param {Float32Array[]} outputs Left and right, of one length. */
  pull(outputs) {
    const count = outputs[0].length;
    if (!this.isPlaying && this.length() >= this.target) {
      this.isPlaying = true;
      this.skipToTarget();
    }
    const stride = this.isPlaying ? this.steer(count / this.outputRate) : 0;
    // Interpolation reads two samples ahead.
    if (this.isPlaying && this.position + count * stride + 2 >= this.written) this.runOut();
    for (let side = 0; side < 2; ++side) this.render(side, outputs[side], stride);
    if (this.isPlaying) this.position += count * stride;
    this.hasJumped = false;
  }

  skipToTarget() {
    this.position = Math.max(this.position, this.written - this.target * this.inputRate);
    this.meanLength = this.target;
    this.hasJumped = true;
  }

  runOut() {
    this.isPlaying = false;
    this.hasJumped = true;
    if (this.isResting) return;
    ++this.underruns;
    this.target = Math.min(this.target + GROWTH_PER_UNDERRUN, GREATEST_TARGET);
  }

  /**
   * Returns how many samples to take for each that is played.
   * @param {number} elapsed In seconds.
   */
  steer(elapsed) {
    this.target = Math.max(this.target - SHRINKAGE_PER_SECOND * elapsed, LEAST_TARGET);
    this.meanLength += (this.length() - this.meanLength) * elapsed / AVERAGING_TIME;
    const wanted = (this.meanLength - this.target) / CORRECTION_TIME;
    const change = Math.max(-GREATEST_SPEED_CHANGE, Math.min(wanted, GREATEST_SPEED_CHANGE));
    return (1 + change) * this.inputRate / this.outputRate;
  }

  /**
   * @param {number} side
   * @param {Float32Array} output
   * @param {number} stride
   */
  render(side, output, stride) {
    let offset = this.offsets[side];
    for (let index = 0; index < output.length; ++index) {
      const value = this.isPlaying ? sampleAt(this.ring[side], this.position + index * stride) : 0;
      if (index === 0 && this.hasJumped) offset = this.lastOutputs[side] - value;
      offset *= this.fade;
      output[index] = value + offset;
    }
    // Numbers that are nearly zero are slow to multiply.
    this.offsets[side] = Math.abs(offset) < 1e-6 ? 0 : offset;
    this.lastOutputs[side] = output[output.length - 1];
  }
}

/**
 * Interpolates by a Catmull-Rom spline.
 * @param {Float32Array} ring
 * @param {number} position
 */
function sampleAt(ring, position) {
  const whole = Math.floor(position);
  const t = position - whole;
  const a = ring[(whole + CAPACITY - 1) % CAPACITY];
  const b = ring[whole % CAPACITY];
  const c = ring[(whole + 1) % CAPACITY];
  const d = ring[(whole + 2) % CAPACITY];
  return b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2;
}

// Passes values to and from the module field by field. script_values.h is the other side.

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class ScriptValues {
  /** @param {() => WebAssembly.Memory} memory */
  constructor(memory) {
    this.memory = memory;
    /** @type {Record<string, any>} */
    this.given = {};
    /** @type {any[]} The answer, and then each object or list in it that is still open. */
    this.open = [];
  }

  /**
   * Returns what the module answers while `run` runs.
   * @param {Record<string, any>} given
   * @param {() => void} run
   */
  exchange(given, run) {
    this.given = given;
    this.open = [{}];
    run();
    this.given = {};
    return this.open.pop();
  }

  /**
   * @param {number} address
   * @param {number} [size]
   */
  view(address, size) {
    return new Uint8Array(this.memory().buffer, address >>> 0, size);
  }

  /**
   * With no size, the text ends at a zero.
   * @param {number} address
   */
  text(address, size = this.view(address).indexOf(0)) {
    return decoder.decode(this.view(address, size));
  }

  /** @type {(name: number) => Uint8Array | undefined} */
  argumentBytes(name) {
    const value = this.given[this.text(name)];
    return typeof value === 'string' ? encoder.encode(value) : value;
  }

  /** @type {<Value>(name: number, value: Value) => Value} */
  put(name, value) {
    const parent = this.open[this.open.length - 1];
    parent[Array.isArray(parent) ? parent.length : this.text(name)] = value;
    return value;
  }

  /** @returns {Record<string, (...numbers: number[]) => unknown>} */
  imports() {
    return {
      argumentSize: name => (this.argumentBytes(name) || {length: -1}).length,
      copyArgument: (name, address) => this.view(address).set(this.argumentBytes(name) || []),
      argumentNumber: name => Number(this.given[this.text(name)] || 0),
      putNull: name => this.put(name, null),
      putFlag: (name, value) => this.put(name, value !== 0),
      putNumber: (name, value) => this.put(name, value),
      putText: (name, address, size) => this.put(name, this.text(address, size)),
      putBytes: (name, address, size) => this.put(name, this.view(address, size).slice()),
      beginObject: name => this.open.push(this.put(name, {})),
      beginList: name => this.open.push(this.put(name, [])),
      endValue: () => this.open.pop(),
    };
  }
}

// A series is one column of one player. It is unpacked only when it is first read.
/* exported ByteReader, Series, keyOf, seriesOf, firstDifference */
'use strict';

/**
 * @typedef {number | string} Cell As in row_queue.h.
 * @typedef {[string, number, number]} Heading As in recording.h: a name, its steps and its scale.
 * @typedef {{gaps: Uint8Array, cells: Uint8Array}} PackedColumn As in packing.cc.
 * @typedef {Map<string, Series>} Track One player's columns, by keyOf their names.
 */

const NO_NUMBER = /^-?(nan|inf)?$/i;
const NO_CHANGES = {gaps: new Uint8Array(), cells: new Uint8Array()};
const utf8 = new TextDecoder();

class ByteReader {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.at = 0;
  }

  get hasMore() {
    return this.at < this.bytes.length;
  }

  // Values may pass 32 bits, so this uses no bit shifts.
  varint() {
    let value = 0;
    for (let weight = 1, byte = 128; byte >= 128; weight *= 128) {
      byte = this.bytes[this.at++];
      value += (byte % 128) * weight;
    }
    return value;
  }

  /** @param {number} count */
  take(count) {
    return this.bytes.subarray(this.at, this.at += count);
  }

  /**
   * Reverses put_cell in row_queue.h.
   * @param {number} base
   * @returns {Cell}
   */
  cell(base) {
    const code = this.varint();
    const half = Math.floor(code / 2);
    if (code % 2 !== 0) return utf8.decode(this.take(half));
    return base + (half % 2 === 0 ? half : -half - 1) / 2;
  }
}

class Series {
  /**
   * @param {Heading} heading
   * @param {number} length
   * @param {PackedColumn} packed
   */
  constructor([name, steps, scale], length = 0, packed = NO_CHANGES) {
    this.name = name;
    this.steps = steps;
    this.scale = scale;
    this.length = length;
    this.packed = packed;
    /** @type {Series | undefined} A position is packed as its difference from where this leads. */
    this.speed = undefined;
    /** @type {{rows: number[], cells: Cell[]} | undefined} */
    this.unpacked = undefined;
  }

  /** Returns each row on which the value changes, with the new value. */
  get changes() {
    if (this.unpacked) return this.unpacked;
    const {rows, cells} = this.unpacked = {rows: /** @type {number[]} */ ([]),
      cells: /** @type {Cell[]} */ ([])};
    const baseOf = (/** @type {Cell | undefined} */ cell) => typeof cell === 'number' ? cell : 0;
    const [gaps, values] = [new ByteReader(this.packed.gaps), new ByteReader(this.packed.cells)];
    for (let row = 0, cell; gaps.hasMore;) {
      rows.push(row += gaps.varint());
      cells.push(cell = values.cell(baseOf(cell) + baseOf(this.speed && this.speed.cell(row))));
    }
    return this.unpacked;
  }

  get varies() {
    return this.changes.rows.length > 1;
  }

  // The `-` of an unreadable value does not count.
  get hasWords() {
    return this.name === 'buttons' || this.changes.cells.some((cell) =>
      Number.isNaN(this.numberOf(cell)) && !NO_NUMBER.test(String(cell)));
  }

  /** Returns the lowest and the highest number, which are infinite if there is none. */
  range() {
    let [low, high] = [Infinity, -Infinity];
    for (const cell of this.changes.cells) {
      const number = this.numberOf(cell);
      if (number < low) low = number;
      if (number > high) high = number;
    }
    return [low, high];
  }

  /**
   * Returns the place among the changes of the one that holds on that row.
   * @param {number} index
   */
  changeAt(index) {
    const {rows} = this.changes;
    let [low, high] = [0, rows.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (rows[middle] <= index) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** @param {number} index */
  cell(index) {
    return index >= 0 && index < this.length ? this.changes.cells[this.changeAt(index)] : undefined;
  }

  /**
   * Returns NaN for a value that is not a number.
   * @param {number} index
   */
  number(index) {
    return this.numberOf(this.cell(index));
  }

  /** Returns the number on every row. */
  numbers() {
    const {rows, cells} = this.changes;
    const numbers = new Float64Array(this.length);
    rows.forEach((row, i) => numbers.fill(this.numberOf(cells[i]), row, rows[i + 1]));
    return numbers;
  }

  /**
   * Returns a value as a trace shows it.
   * @param {number} index
   */
  text(index) {
    const cell = this.cell(index);
    return cell === undefined ? undefined : this.textOf(cell);
  }

  /** @param {Cell | undefined} cell */
  numberOf(cell) {
    if (typeof cell === 'number') return cell / this.steps;
    return cell !== undefined && /^[-+]?\.?\d/.test(cell) ? Number(cell) : NaN;
  }

  /** @param {Cell} cell */
  textOf(cell) {
    if (typeof cell === 'string') return cell;
    const shortest = String(cell / this.steps);
    return shortest.includes('e') ? (cell / this.steps).toFixed(Math.log10(this.steps)) : shortest;
  }
}

/**
 * Only ASCII letters lose their case, as É and é may be two columns.
 * @param {string} name
 */
function keyOf(name) {
  return name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}

/**
 * Returns an empty series if the track has no such column.
 * @param {Track | undefined} track
 * @param {string} name
 */
function seriesOf(track, name) {
  return track && (track.get(name) || track.get(keyOf(name))) || new Series([name, 1, 1]);
}

/**
 * Returns the first row, from `from` on, that both have and on which they differ, or else Infinity.
 * @param {Series} a
 * @param {Series} b
 * @param {number} from
 */
function firstDifference(a, b, from) {
  if (a.packed === b.packed) return Infinity;
  for (let row = from; row < Math.min(a.length, b.length);) {
    const [i, j] = [a.changeAt(row), b.changeAt(row)];
    if (a.changes.cells[i] !== b.changes.cells[j]) return row;
    row = Math.min(a.changes.rows[i + 1] || Infinity, b.changes.rows[j + 1] || Infinity);
  }
  return Infinity;
}

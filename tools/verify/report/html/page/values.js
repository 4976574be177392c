// This is the table of one player's columns on the present frame.
/* global element, make, breakable, counted, seriesOf */
/* global failingColumns, groupColumns, searchColumns */
/* exported Values */
'use strict';

/**
 * @typedef {{row: HTMLElement, update?: () => void}} TableRow
 * @typedef {{isPlotted: (key: string) => boolean, togglePlot: (key: string) => void}} Plotter
 */

const WIDEST_FLAT_TABLE = 32;  // columns
const LEADING_COLUMNS = 8;
const ROWS_AT_ONCE = 60;
const CELL_CHARACTERS = 10;  // as in the style sheet

/**
 * Splits a value where it may wrap.
 * @param {string} text
 */
function piecesOf(text) {
  return text.split(/(?<=[+_ ])/);
}

/**
 * Returns how many lines of a cell the text takes.
 * @param {string} text
 */
function linesOf(text) {
  let used = 0;
  for (const {length} of piecesOf(text)) {
    const room = CELL_CHARACTERS - used % CELL_CHARACTERS;
    used += length + (length > room ? room % CELL_CHARACTERS : 0);
  }
  return Math.ceil(used / CELL_CHARACTERS);
}

/**
 * Returns the lines that the column's longest value takes, so that its row never changes height.
 * @param {Series} series
 */
function mostLinesOf(series) {
  const {cells} = series.changes;
  const words = new Set(cells.filter((cell) => typeof cell === 'string').map(String));
  // No number is longer than one of the two extremes with all of its decimals.
  const decimals = cells.some((cell) => Number(cell) % series.steps) ? Math.log10(series.steps) : 0;
  const extremes = series.range().filter(Number.isFinite).map((end) => end.toFixed(decimals));
  return [...words, ...extremes].reduce((most, text) => Math.max(most, linesOf(text)), 1);
}

// Only the rows that are unfolded exist, so a step costs the same however wide the trace is.
class Values {
  /**
   * @param {Scene} scene
   * @param {Map<string, number>} differences
   * @param {Plotter} plotter
   */
  constructor(scene, differences, plotter) {
    this.scene = scene;
    this.differences = differences;
    this.plotter = plotter;
    this.cursor = {index: 0, seat: 0};
    this.keys = [...scene.now[0].keys()];
    this.isWide = this.keys.length > WIDEST_FLAT_TABLE || this.keys.some((key) => /[.[]/.test(key));
    /** @type {Map<string, number>} How many rows each list shows. A folded one shows none. */
    this.shown = new Map();
    /** @type {TableRow[]} */
    this.rows = [];

    this.hasGolden = scene.golden.length > 0;
    element('headings', HTMLElement).replaceChildren(make('th', '', 'tick to plot'),
      ...(this.hasGolden ? [make('th', 'golden', 'golden'), make('th', 'now', 'now')] :
        [make('th', 'now', 'value')]));
    this.search = element('search', HTMLInputElement);
    this.search.hidden = !this.isWide;
    this.search.placeholder = `Search ${counted(this.keys.length, 'column')}`;
    this.search.oninput = () => this.rebuild();
    this.search.onkeydown = ({key}) => {
      if (key === 'Enter' || key === 'Escape') this.search.blur();
    };
    this.rebuild();
  }

  /** @param {string} [focused] The list whose button gets the focus back. */
  rebuild(focused) {
    const query = this.search.value.trim();
    this.rows = !this.isWide ? this.keys.map((key) => this.valueRow(key, 0)) :
      query ? this.foundRows(query) : this.groupedRows();
    const body = element('fields', HTMLElement);
    body.replaceChildren(...this.rows.map(({row}) => row));
    const button = [...body.querySelectorAll('button')].find(({value}) => value === focused);
    if (button) button.focus({preventScroll: true});
    this.draw();
  }

  /** @param {string} query */
  foundRows(query) {
    const found = searchColumns(this.keys, query);
    const heading = found.length > 0 ? `${found.length} found` : 'No column has such a name.';
    return [{row: this.makeWideRow('heading', heading)}, ...this.listRows(`?${query}`, found, 0)];
  }

  groupedRows() {
    const ranked = [...new Set([...this.differences.keys()].slice(0, LEADING_COLUMNS)
      .concat(failingColumns(this.scene)))];
    const others = [...this.differences.keys()].filter((key) => !ranked.includes(key));
    const rest = groupColumns(this.keys, 0)
      .filter((item) => typeof item !== 'string' || !ranked.includes(item));
    if (ranked.length === 0) return this.listRows('all', rest, 0);
    const {size} = this.differences;
    const heading = size === 0 ? 'In the failed conditions' :
      `${counted(size, 'column')} ${size === 1 ? 'differs' : 'differ, earliest first'}`;
    const folded = this.foldedRows('others', 'more that differ', others, 0, () => others);
    return [{row: this.makeWideRow('heading', heading)},
      ...ranked.map((key) => this.valueRow(key, 0)),
      ...(others.length > 0 ? folded : []),
      {row: this.makeWideRow('heading', 'The rest')}, ...this.listRows('all', rest, 0)];
  }

  /**
   * @param {string} id
   * @param {(string | Group)[]} items
   * @param {number} indent
   * @returns {TableRow[]}
   */
  listRows(id, items, indent) {
    const count = this.shown.get(id) || ROWS_AT_ONCE;
    const rows = items.slice(0, count).flatMap((item) => {
      if (typeof item === 'string') return [this.valueRow(item, indent)];
      const {prefix, keys, depth} = item;
      const label = `${seriesOf(this.scene.now[0], keys[0]).name.slice(0, prefix.length)}…`;
      return this.foldedRows(`/${prefix}`, label, keys, indent, () => groupColumns(keys, depth));
    });
    if (items.length <= count) return rows;
    const more = this.makeButton(id, 4 * count, indent, `${items.length - count} more…`);
    return [...rows, {row: this.makeWideRow('more', more)}];
  }

  /**
   * @param {string} id
   * @param {string} label
   * @param {string[]} keys
   * @param {number} indent
   * @param {() => (string | Group)[]} itemsOf
   * @returns {TableRow[]}
   */
  foldedRows(id, label, keys, indent, itemsOf) {
    const isOpen = this.shown.has(id) ? Boolean(this.shown.get(id)) :
      id !== 'others' && this.keys.length <= WIDEST_FLAT_TABLE;
    const tally = make('span', 'tally');
    const button = this.makeButton(id, isOpen ? 0 : ROWS_AT_ONCE, indent,
      make('span', 'prefix', label), make('span', 'quiet', String(keys.length)), tally);
    button.setAttribute('aria-expanded', String(isOpen));
    const suspects = keys.filter((key) => this.differences.has(key));
    const update = () => {
      const count = suspects.filter((key) => this.differs(key)).length;
      tally.textContent = count === 0 ? '' : `${count} ${count === 1 ? 'differs' : 'differ'}`;
    };
    return [{row: this.makeWideRow('group', button), update},
      ...(isOpen ? this.listRows(id, itemsOf(), indent + 1) : [])];
  }

  /**
   * @param {string} className
   * @param {Node | string} content
   */
  makeWideRow(className, content) {
    const cell = make('td', '', content);
    cell.setAttribute('colspan', this.hasGolden ? '3' : '2');
    return make('tr', className, cell);
  }

  /**
   * Makes a button that has a list show so many rows.
   * @param {string} id
   * @param {number} count
   * @param {number} indent
   * @param {...(Node | string)} children
   */
  makeButton(id, count, indent, ...children) {
    const button = make('button', '', ...children);
    button.setAttribute('value', id);
    button.style.setProperty('--indent', String(indent));
    button.onclick = () => {
      this.shown.set(id, count);
      this.rebuild(id);
    };
    return button;
  }

  /**
   * @param {string} key
   * @param {number} indent
   * @returns {TableRow}
   */
  valueRow(key, indent) {
    const {golden, now} = this.scene;
    const tick = Object.assign(document.createElement('input'), {type: 'checkbox'});
    tick.onchange = () => {
      this.plotter.togglePlot(key);
      this.draw();
    };
    const name = make('span', '', ...breakable(seriesOf(now[0], key).name));
    const [before, after] = [make('td', 'before'), make('td', 'after')];
    const row = make('tr', '',
      make('td', '', make('label', '', tick, name)), ...(this.hasGolden ? [before] : []), after);
    const lines = [...golden, ...now].map((track) => mostLinesOf(seriesOf(track, key)));
    row.style.setProperty('--lines', String(Math.max(...lines)));
    row.style.setProperty('--indent', String(indent));

    const write = (/** @type {HTMLElement} */ cell, /** @type {Track | undefined} */ track) => {
      const text = seriesOf(track, key).text(this.cursor.index) || '';
      if (cell.textContent === text) return;
      cell.replaceChildren(...piecesOf(text).flatMap((piece) => [piece, make('wbr', '')]));
    };
    const update = () => {
      write(before, golden[this.cursor.seat]);
      write(after, now[this.cursor.seat]);
      row.classList.toggle('differs', this.differs(key));
      tick.checked = this.plotter.isPlotted(key);
    };
    return {row, update};
  }

  /**
   * Before the divergence the golden may only spell a value in another way.
   * @param {string} key
   */
  differs(key) {
    const {index, seat} = this.cursor;
    const {golden, now, recording: {divergence, firstFrame}} = this.scene;
    if (!divergence || firstFrame + index < divergence.frame) return false;
    const was = seriesOf(golden[seat], key).cell(index);
    return was !== undefined && was !== seriesOf(now[seat], key).cell(index);
  }

  draw(cursor = this.cursor) {
    this.cursor = cursor;
    for (const {update} of this.rows) if (update) update();
  }
}

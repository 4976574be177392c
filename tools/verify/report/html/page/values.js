// This shows the players, and one player's buttons and columns on the present frame.
/* global report, element, make, breakable, seriesOf */
/* exported Values */
'use strict';

/** @param {Player} player */
function resultOf({place, wonFrame, deathFrame}) {
  if (place > 0) return `${['1st', '2nd', '3rd', '4th'][place - 1]}, frame ${wonFrame}`;
  return deathFrame > 0 ? `died, frame ${deathFrame}` : 'unfinished';
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function makePlayerButton({recording, golden, now}, seat) {
  const button = make('button', '', make('span', 'badge', `Player ${seat + 1}`));
  button.style.setProperty('--tone', `var(--player-${seat + 1})`);
  if (!now[seat].has('status')) return button;
  const result = resultOf(recording.now.players[seat]);
  button.append(make('span', 'result', result));
  if (!golden[seat] || !golden[seat].has('status')) return button;
  const before = resultOf(recording.golden.players[seat]).split(',')[0];
  if (!result.startsWith(before)) button.append(make('span', 'golden', `was ${before}`));
  return button;
}

class Values {
  /**
   * @param {Scene} scene
   * @param {string[]} plotted
   * @param {{onSeat: (seat: number) => void, onPlot: (name: string) => void}} listener
   */
  constructor(scene, plotted, {onSeat, onPlot}) {
    this.scene = scene;
    this.players = scene.now.map((_, seat) => makePlayerButton(scene, seat));
    this.players.forEach((button, seat) => button.addEventListener('click', () => onSeat(seat)));
    const rank = (/** @type {number} */ seat) => scene.recording.now.players[seat].place || 9;
    const order = [...this.players.keys()].sort((a, b) => rank(a) - rank(b));
    element('players', HTMLElement).replaceChildren(...order.map((seat) => this.players[seat]));
    element('players', HTMLElement).hidden = order.length === 1;

    this.buttons = report.buttons.map((name) => make('kbd', '', name));
    element('buttons', HTMLElement).replaceChildren(...this.buttons);

    const hasGolden = scene.golden.length > 0;
    element('headings', HTMLElement).replaceChildren(make('th', '', 'tick to plot'),
      ...(hasGolden ? [make('th', 'golden', 'golden'), make('th', 'now', 'now')] :
        [make('th', 'now', 'value')]));
    this.rows = [...scene.now[0]].map(([key, {name}]) => {
      const tick = Object.assign(document.createElement('input'),
        {type: 'checkbox', checked: plotted.includes(key), onchange: () => onPlot(key)});
      const label = make('label', '', tick, make('span', '', ...breakable(name)));
      const [before, after] = [make('td', 'before'), make('td', 'after')];
      const row = make('tr', '', make('td', '', label), ...(hasGolden ? [before] : []), after);
      return {key, row, before, after};
    });
    element('fields', HTMLElement).replaceChildren(...this.rows.map(({row}) => row));
  }

  /** @param {Cursor} cursor */
  draw({index, seat}) {
    const [golden, now] = [this.scene.golden[seat], this.scene.now[seat]];
    this.players.forEach((button, i) => button.setAttribute('aria-pressed', String(i === seat)));
    const held = (seriesOf(now, 'buttons').text(index) || '').split('+');
    report.buttons.forEach((name, i) => {
      this.buttons[i].classList.toggle('held', held.includes(name));
    });
    // Until then the golden may only spell a value in another way.
    const {divergence, firstFrame} = this.scene.recording;
    const hasDiverged = divergence !== null && firstFrame + index >= divergence.frame;
    for (const {key, row, before, after} of this.rows) {
      const [was, is] = [golden, now].map((track) => seriesOf(track, key).text(index));
      const write = (/** @type {HTMLElement} */ cell, text = '') => cell.textContent === text ||
        cell.replaceChildren(...(key === 'buttons' ? breakable(text) : [text]));
      write(before, was);
      write(after, is);
      row.classList.toggle('differs', hasDiverged && was !== undefined && was !== is);
    }
  }
}

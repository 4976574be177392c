// This shows the players in their finishing order, and the buttons that the chosen one holds.
/* global report, element, make, seriesOf */
/* exported Players */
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
  const result = resultOf(recording.traces.now[seat]);
  button.append(make('span', 'result', result));
  if (!golden[seat] || !golden[seat].has('status')) return button;
  const before = resultOf(recording.traces.golden[seat]).split(',')[0];
  if (!result.startsWith(before)) button.append(make('span', 'golden', `was ${before}`));
  return button;
}

class Players {
  /**
   * @param {Scene} scene
   * @param {(seat: number) => void} onSeat
   */
  constructor(scene, onSeat) {
    this.scene = scene;
    this.players = scene.now.map((_, seat) => makePlayerButton(scene, seat));
    this.players.forEach((button, seat) => button.addEventListener('click', () => onSeat(seat)));
    const rank = (/** @type {number} */ seat) => scene.recording.traces.now[seat].place || 9;
    const order = [...this.players.keys()].sort((a, b) => rank(a) - rank(b));
    element('players', HTMLElement).replaceChildren(...order.map((seat) => this.players[seat]));
    element('players', HTMLElement).hidden = order.length === 1;

    this.buttons = report.buttons.map((name) => make('kbd', '', name));
    element('buttons', HTMLElement).replaceChildren(...this.buttons);
  }

  /** @param {Cursor} cursor */
  draw({index, seat}) {
    this.players.forEach((button, i) => button.setAttribute('aria-pressed', String(i === seat)));
    const held = (seriesOf(this.scene.now[seat], 'buttons').text(index) || '').split('+');
    report.buttons.forEach((name, i) => {
      this.buttons[i].classList.toggle('held', held.includes(name));
    });
  }
}

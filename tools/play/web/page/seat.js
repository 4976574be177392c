// A tab keeps the ticket of its seat, so that a reload takes the seat again.

import {tabSettings} from './storage.js';

/**
 * This is what a player brought to a room. They bring the same when they take their seat again.
 * @typedef {object} Seating
 * @property {number[] | null} save
 * @property {boolean} sharesSave
 * @property {import('./saves.js').SaveOrigin} origin
 */

/**
 * @typedef {object} Seat
 * @property {string} code
 * @property {number} index
 * @property {string} ticket
 * @property {Seating} seating
 * @property {boolean} isOpen A duplicated tab finds this true, and a reloaded one finds it false.
 */

/** @type {Seat | null} */
export let ownSeat = null;

/** @param {Seat | null} seat */
function store(seat) {
  tabSettings.set('seat', seat, 'a reload will lose your seat.');
}

/**
 * @param {RoomStatus} room
 * @param {Seating} seating
 */
export function keepSeat({code, ownSeat: index, ticket}, seating) {
  if (index === null || ticket === '' || (ownSeat && ownSeat.ticket === ticket)) return;
  store(ownSeat = {code, index, ticket, seating, isOpen: true});
}

export function forgetSeat() {
  ownSeat = null;
  if (tabSettings.get('seat', null)) store(null);
}

/**
 * Returns the seat that this tab had in a room, and whether another tab seems to be playing in it.
 * A tab that crashed left its seat open too, but the server then sees that its player is away.
 * @param {RoomStatus} room
 */
export function findSeat({code, seats}) {
  const seat = tabSettings.get('seat', /** @type {Seat | null} */ (null));
  if (!seat || seat.code !== code) return null;
  const {isTaken, isAway} = seats[seat.index];
  return {...seat, isInUse: seat.isOpen && ownSeat === null && isTaken && !isAway};
}

addEventListener('pagehide', () => ownSeat && store({...ownSeat, isOpen: false}));

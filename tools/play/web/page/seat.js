// A tab keeps the ticket of its seat, so that a reload takes the seat again.

import {tabSettings} from './storage.js';

/**
 * @typedef {object} Seat
 * @property {string} code
 * @property {number} index
 * @property {string} ticket
 * @property {import('./saves.js').SaveOrigin} origin
 * @property {boolean} isOpen A duplicated tab finds this true, and a reloaded one finds it false.
 */

/** @type {Seat | null} */
let own = null;

/** @param {Seat | null} seat */
function store(seat) {
  tabSettings.set('seat', seat, 'a reload will lose your seat.');
}

/**
 * @param {RoomStatus} room
 * @param {import('./saves.js').SaveOrigin} origin
 */
export function keepSeat({code, ownSeat, ticket}, origin) {
  if (ownSeat === null || ticket === '' || (own && own.ticket === ticket)) return;
  store(own = {code, index: ownSeat, ticket, origin, isOpen: true});
}

export function forgetSeat() {
  own = null;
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
  return {...seat, isInUse: seat.isOpen && own === null && isTaken && !isAway};
}

addEventListener('pagehide', () => own && store({...own, isOpen: false}));

// These put values into words.

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * The module writes its lines for a terminal, with no capital and no full stop.
 * @param {string} line
 */
export function sentence(line) {
  const startsWithWord = /^[a-z]+( |$)/.test(line);
  const text = startsWithWord ? line[0].toUpperCase() + line.slice(1) : line;
  return /[.!?…]$/.test(text) ? text : `${text}.`;
}

/** @param {unknown} error */
export function describeError(error) {
  return sentence(error instanceof Error ? error.message : String(error));
}

/** @param {number} time In milliseconds since 1970. */
export function describeTime(time) {
  return new Date(time).toLocaleString([],
    {month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit'});
}

/** @param {number} seconds */
export function describeDuration(seconds) {
  const whole = Math.ceil(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}

/** @param {number} bytes */
export function describeSize(bytes) {
  if (bytes < 1024) return counted(bytes, 'byte');
  return bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} KiB` :
    `${Math.ceil(bytes / 2 ** 20 * 10) / 10} MiB`;
}

/**
 * @param {RoomStatus} room
 * @param {number} seat
 */
export function playerName(room, seat) {
  return room.seats[seat] && room.seats[seat].name || `Player ${seat + 1}`;
}

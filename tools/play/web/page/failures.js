// These say why a session ended, and what to do next.

import {sentence} from './words.js';

/**
 * A text of '' stands for the module's or the server's own.
 * @type {Record<string, [title: string, why: string, advice: string]>}
 */
const EXPLANATIONS = {
  unreachable: ['The server does not answer', 'It may be down, or this network may block it.',
    'Check your connection, and try again.'],
  lost: ['The connection was lost', 'The server went silent for too long.',
    'Check your connection, and try again.'],
  game: ['The game has stopped', '', 'If this is a bug, its replay will show the developer.'],
  no_such_room: ['There is no such room', 'The code is wrong, or the room has closed.',
    'Check the code, or ask the host for a new invite and open that link.'],
  too_many_guesses: ['Too many wrong codes', 'The server has stopped taking them for a moment.',
    'Wait a few seconds, check the code, and try again.'],
  room_full: ['The room is full', '', 'Try again to watch, or when someone has left.'],
  room_closed: ['The room has closed', '', 'Ask for a new invite, or host a room yourself.'],
  left: ['The room has closed', '', 'Ask for a new invite, or host a room yourself.'],
  private_save: ['This room takes no watchers',
    'A watcher would get a player’s save, and that player has not shared it.',
    'Ask them to share it with watchers, or to play with a blank save.'],
  stale_ticket: ['Your seat is gone', 'A seat is held for only a short while.',
    'Try again to join or watch as a newcomer.'],
  retaken: ['Your seat has moved', 'Another tab or device has taken it over.',
    'Go on playing there.'],
  not_shared: ['The game did not arrive', '', 'Try again, and choose your own copy if asked.'],
  dropped: ['You have lost your seat', '', 'Try again to join or watch as a newcomer.'],
  desync: ['The consoles fell out of step', '', 'This is a bug. Please report it with the replay.'],
  version: ['This page does not match the server', '',
    'Reload the page. If that does not help, ask the site’s owner to update it.'],
  other_game: ['The room plays another game', 'Its ROM or its emulator differs from this page’s.',
    'Reload the page. If that does not help, the host needs the server’s version of framelock.'],
  server_full: ['The server is full', '', 'Try again in a while.'],
  shutdown: ['The server has shut down', '', 'Try again in a while, with a new room.'],
};

/** @param {Failure | null} failure */
export function explain(failure) {
  if (!failure) return {title: 'The game is over', text: 'Thanks for playing.'};
  const [title, why, advice] =
      EXPLANATIONS[failure.reason] || ['The server ended the connection', '', 'Try again.'];
  return {title, text: `${why || sentence(failure.text)} ${advice}`};
}

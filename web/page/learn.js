// What a newcomer is given besides the board: tips in a first match, and the match that ends the lessons.
/** @import { Go, State } from './types.js' */
import { toast } from './dom.js';
import { recall, remember } from './memory.js';
import { messageOf, post } from './site.js';

/** The server does not know a guest again, so their browser keeps which match was their first.
 * @param {State} state @param {string} match */
export function tipFor({ tip, game, players }, match) {
  if (!tip || !players.some(player => player.own && player.role === 'guest')) return tip;
  if (!recall('first:' + game)) remember('first:' + game, match);
  return recall('first:' + game) === match ? tip : '';
}

/** @param {State} state @param {Go} go */
export const playFirstMatch = ({ game, level }, go) => post('create', { game, against: 'ai', level, name: recall('name') })
  .then(go, (/** @type {unknown} */ error) => toast(messageOf(error)));

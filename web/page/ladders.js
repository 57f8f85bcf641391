// The leaderboards of the game that is picked, read when they are unfolded.
/** @import { Rung } from './types.js' */
import { html, row, section, toast } from './dom.js';
import { messageOf, post, t } from './site.js';

/** @param {Rung[]} rungs */
const rows = rungs => rungs.map(({ name, rating }) => row(name, '', html('b', {}, rating)));

/** @param {string} game */
export function ladders(game) {
  const lists = html('div');
  const load = () => post('ladders', { game }).then(all => lists.replaceChildren(...all.flatMap(({ title, established, provisional }) =>
    [...section(title, rows(established)), ...section(title + ' · ' + t('stats.provisional'), rows(provisional))])),
  (/** @type {unknown} */ error) => toast(messageOf(error)));
  return html('details', { className: 'settings ladders', ontoggle: load }, html('summary', {}, '📈 ' + t('page.ratings')), lists);
}

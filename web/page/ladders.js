// The leaderboards of the game that is picked, read when they are unfolded.
/** @import { Routes, Rung } from './types.js' */
import { html, row, section, toast } from './dom.js';
import { messageOf, post, t } from './site.js';

/** @typedef {Routes['ladders'][number] & { moreEstablished?: string, moreProvisional?: string, footnote?: string }} Ladder */

/** @param {Rung[]} rungs */
const rows = rungs => rungs.map(({ name, rating }) => row(name, '', html('b', {}, rating)));

/** @param {string | undefined} text */
const note = text => text ? [html('p', {}, html('small', {}, text))] : [];

/** @param {Ladder} ladder */
const lists = ({ title, established, provisional, moreEstablished, moreProvisional, footnote }) => [
  ...section(title, rows(established)), ...note(moreEstablished),
  ...section(title + ' · ' + t('stats.provisional'), rows(provisional)), ...note(moreProvisional), ...note(footnote),
];

/** @param {string} game */
export function ladders(game) {
  const shown = html('div');
  const load = () => post('ladders', { game }).then(all => shown.replaceChildren(...all.flatMap(lists)),
    (/** @type {unknown} */ error) => toast(messageOf(error)));
  return html('details', { className: 'settings ladders', ontoggle: load }, html('summary', {}, '📈 ' + t('page.ratings')), shown);
}

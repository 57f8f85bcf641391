// The leaderboards of the game that is picked, read when they are unfolded.
/** @import { Routes, Rung } from './types.js' */
import { html, row, section } from './dom.js';
import { gamePicker, pickedGame } from './play.js';
import { complain, folded } from './sheet.js';
import { post, t } from './site.js';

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

export function ladders() {
  const shown = html('div'), all = folded('chart', t('page.ratings'), gamePicker(), shown);
  all.classList.add('ladders');
  all.ontoggle = all.onchange = () => all.open &&
    post('ladders', { game: pickedGame() }).then(found => shown.replaceChildren(...found.flatMap(lists)), complain);
  return all;
}

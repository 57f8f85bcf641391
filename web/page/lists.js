// The home page's lists: matches, lessons, puzzles, and who else is there.
/** @import { Shown } from './hall.js' */
/** @import { Go, Hall, Listed } from './types.js' */
import { button, html, row, section, versus } from './dom.js';
import { showOffline } from './menu.js';
import { pickedGame, sit } from './play.js';
import { miniature, once } from './sheet.js';
import { allCopies, held } from './shelf.js';
import { site, t } from './site.js';
import { carryOn } from './trouble.js';

/** @param {Element} board @param {string | (Node | string)[]} title @param {string} detail
 * @param {(Node | string)[]} state @param {() => unknown} onclick */
const tile = (board, title, detail, state, onclick, look = '') => html('li', {}, html('button', { className: 'tile ' + look, onclick },
  board, html('span', {}, html('bdi', {}, ...[title].flat()), html('small', {}, detail)), html('b', {}, ...state)));

/** @param {number} until */
function timeLeft(until) {
  const minutes = Math.max(Math.ceil((until - Date.now()) / 60_000), 1);
  const [amount, unit] = minutes > 2880 ? [minutes / 1440, 'day'] : minutes > 120 ? [minutes / 60, 'hour'] : [minutes, 'minute'];
  return t('home.left', { Time: Math.round(amount).toLocaleString(site.setup.language, { style: 'unit', unit }) });
}

/** @param {Listed} match */
function standing({ status, awaits, seeking, note }) {
  if (status === 'open') return t(awaits ? 'home.invited' : seeking ? 'seek.looking' : 'home.waiting');
  return note || t(awaits ? 'page.your-move' : 'home.their-move');
}

/** @param {Listed} match */
const names = ({ names }) => versus(names);

/** @param {Listed & {local?: boolean}} match @param {() => unknown} open */
export function ownTile(match, open) {
  const aside = match.local ? t('offline.on-device') : match.until ? timeLeft(match.until) : '';
  const game = t(match.game + '.name'), state = [standing(match), html('small', {}, aside)];
  const look = [match.status, match.result, match.awaits ? 'awaits' : ''].join(' ');
  return tile(miniature(match.board, match.flipped), names(match) || game, names(match) ? game : match.terms, state, open, look);
}

/** @param {string} game */
const art = game => miniature(site.setup.games.find(offer => offer.kind === game)?.art ?? { size: 0, strokes: [] });

/** @param {Hall} hall @param {Go} go */
export const practice = ({ courses, puzzles }, go) => [
  html('h2', {}, t('learn.name')),
  html('div', { className: 'cards' }, ...courses.map(({ game, passed, total }) =>
    html('button', { className: 'card', onclick: () => go({ puzzle: true, learn: true, game }) }, art(game),
      html('span', { className: 'spoken' }, `${t('learn.name')} ${passed}/${total}: `), t(game + '.name'),
      html('progress', { value: passed, max: total, ariaHidden: 'true' })))),
  ...section(t('puzzle.daily'), puzzles.map(({ game, board, flipped, solved, standing }) =>
    tile(miniature(board, flipped), [html('span', { className: 'spoken' }, t('puzzle.daily') + ' · '), t(game + '.name')], standing,
      solved ? [t('puzzle.short-solved')] : [], () => go({ puzzle: true, game }), 'won'))),
];

/** @param {Go} go */
export const analysisBoards = go => [html('h2', {}, t('analysis.name')), html('div', { className: 'pair' },
  ...site.setup.games.filter(offer => offer.puzzles).map(({ kind }) =>
    html('button', { onclick: () => go({ analysis: 'analysis=' + kind }) },
      html('span', { className: 'spoken' }, t('analysis.name') + ' · '), t(kind + '.name'))))];

/** @param {Shown} hall */
export const offlineNotice = ({ lacking = [] }) => html('div', { className: 'notice' }, html('p', {}, t('offline.notice')),
  ...lacking.map(game => html('small', {}, `${t('offline.ai', { Game: t(game + '.name') })} · ${t('offline.missing')}`)),
  button(t('offline.what'), () => once(showOffline)));

/** The server's matches against the AI, unless they are being carried on already. @param {Go} go */
export const copies = go => allCopies().filter(copy => !held(copy.made)).map(({ id, game, names }) =>
  tile(art(game), versus(names), t(game + '.name'), [t('offline.carry-on')], () => carryOn(id, go), 'offer'));

/** @param {Shown} hall @param {Go} go */
export function offlinePuzzles({ lacking = [] }, go) {
  const ready = site.setup.games.filter(offer => offer.puzzles && !lacking.includes(offer.kind));
  return section(t('offline.puzzles'), ready.map(({ kind }) =>
    tile(art(kind), t(kind + '.name'), t('offline.puzzle'), [], () => go({ puzzle: true, game: kind }))));
}

/** @param {Hall} hall @param {Go} go */
export function others({ seeks, public: matches, events = [], programs }, go) {
  const listing = (/** @type {Listed} */ match, /** @type {string} */ verb, /** @type {() => unknown} */ onclick) =>
    tile(miniature(match.board), names(match), `${t(match.game + '.name')} · ${match.terms}`, [t(verb)], onclick, 'offer');
  const looking = [
    ...seeks.map(({ terms, ...seek }) => tile(art(seek.game), t('home.someone'), `${t(seek.game + '.name')} · ${terms}`, [t('button.join')],
      () => sit('create', { ...seek, against: 'seek' }, go), 'offer')),
    ...matches.filter(({ status }) => status === 'open')
      .map(match => listing(match, 'button.join', () => sit('join', { match: match.id }, go))),
  ];
  return [
    ...section(t('home.looking'), looking.length ? looking : [html('li', {}, html('small', {}, t('home.nobody')))]),
    ...section(t('home.live'), matches.filter(({ status }) => status === 'running')
      .map(match => listing(match, 'button.watch', () => go({ match: match.id })))),
    ...section(t('page.events'), events.map(({ id, title, terms }) => row(title, terms, button(t('page.open'), () => go({ event: id }))))),
    ...section(t('page.programs'), programs.map(program => row(program, t(pickedGame() + '.name'),
      button(t('page.challenge'), () => sit('create', { game: pickedGame(), against: 'program', program }, go))))),
  ];
}

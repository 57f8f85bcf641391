// The home page: start a match, take up an invitation, or find one.
/** @import { Listed, Offer, Place, Seat } from './types.js' */
import { button, byId, html, toast } from './dom.js';
import { recall, recallList, remember } from './memory.js';
import { messageOf, post, site, t } from './site.js';

/** @typedef {(place: Place & Partial<Seat>) => void} Go */

/** Notes a match for the home page of a guest, whom the server does not know again. @param {Listed} match */
export function noteMatch(match) {
  const others = /** @type {Listed[]} */ (recallList('matches')).filter(old => old.id !== match.id);
  remember('matches', JSON.stringify([match, ...others].slice(0, 10)));
}

/** @param {string} caption @param {string} name @param {[string, string][]} values @param {string} chosen */
const choice = (caption, name, values, chosen = '') => html('label', {}, caption,
  html('select', { name }, ...values.map(([value, text]) => html('option', { value, selected: value === chosen }, text))));

/** @param {Offer} offer */
function choices({ levels, options, seats }) {
  const counts = ['2', '3', '4'].slice(0, seats - 1);
  const more = Object.entries(options).map(([name, values]) => choice(t('option.' + name), name, values.map(v => [v, t('choice.' + v)])));
  if (seats > 2) more.push(choice(t('option.seats'), 'seats', counts.map(n => [n, n])));
  return [
    choice(t('page.level'), 'level', levels.map(level => [level, t('level.' + level)]), 'normal'),
    ...more.length ? [html('details', {}, html('summary', {}, t('page.more')), ...more)] : [],
  ];
}

/** @param {'create' | 'join'} route @param {object} form @param {Go} go */
async function sit(route, form, go) {
  byId('main').inert = true; // a second tap would take a second seat
  await post(route, { name: recall('name'), ...form }).then(go, (/** @type {unknown} */ error) => toast(messageOf(error)));
  byId('main').inert = false;
}

/** @param {Go} go */
function newMatch(go) {
  const settings = html('form', { className: 'settings' }), ways = html('div', { className: 'ways' });
  const create = (/** @type {string} */ game, /** @type {string} */ against) => {
    const { level, seats, ...options } = Object.fromEntries(new FormData(settings));
    return sit('create', { game, against, level, seats: Number(seats ?? 2), options }, go);
  };
  const pick = (/** @type {Offer} */ offer) => {
    remember('game', offer.kind);
    for (const card of cards) card.ariaPressed = String(card.value === offer.kind);
    settings.replaceChildren(...choices(offer));
    ways.replaceChildren(...['ai', 'friend', 'anyone', ...offer.shares ? ['device'] : []]
      .map(against => button(t('page.' + against), () => create(offer.kind, against), against === 'ai' ? 'primary' : '')));
  };
  const cards = site.setup.games.map(offer => html('button',
    { className: 'card ' + offer.kind, value: offer.kind, onclick: () => pick(offer) },
    html('strong', {}, t(offer.kind + '.name')), html('small', {}, t(offer.kind + '.about'))));
  const first = site.setup.games.find(offer => offer.kind === recall('game')) ?? site.setup.games[0];
  if (first) pick(first);
  return [html('div', { className: 'cards' }, ...cards), settings, ways];
}

/** @param {string} heading @param {Listed[]} matches @param {(match: Listed) => [string, () => unknown]} offer */
function listing(heading, matches, offer) {
  return matches.length ? [html('h2', {}, t(heading)), html('ul', {}, ...matches.map(match => html('li', {},
    html('span', {}, html('strong', {}, t(match.game + '.name')), html('small', {}, match.names.join(' – '))),
    button(...offer(match), match.awaits ? 'primary' : ''))))] : [];
}

/** @param {Place} place @param {Go} go @param {AbortSignal} ended */
export function showHome({ invite }, go, ended) {
  const name = html('input', { value: recall('name'), maxLength: 32, oninput: () => remember('name', name.value) });
  const invitation = [html('h2', {}, t('page.invited')), button(t('button.join'), () => sit('join', { code: invite }, go), 'primary')];
  const lists = html('div');
  byId('title').textContent = document.title = 'Kickabout';
  byId('main').replaceChildren(html('div', { className: 'home' },
    ...site.signedIn ? [] : [html('label', {}, t('page.name'), name)],
    ...invite ? invitation : [...newMatch(go), button('🧩 ' + t('puzzle.daily'), () => go({ puzzle: true })), lists]));

  const draw = (/** @type {{own: Listed[], public: Listed[]}} */ found) => {
    const own = site.signedIn ? found.own : /** @type {Listed[]} */ (recallList('matches'));
    const open = (/** @type {Listed} */ match) => () => go({ match: match.id });
    lists.replaceChildren(
      ...listing('lobby.yours', own, match => [t(match.awaits ? 'page.your-move' : 'page.open'), open(match)]),
      ...listing('lobby.public', found.public.filter(match => !own.some(mine => mine.id === match.id)), match => match.status === 'open'
        ? [t('button.join'), () => sit('join', { match: match.id }, go)] : [t('button.watch'), open(match)]));
  };
  post('lobby').then(draw, (/** @type {unknown} */ error) => ended.aborted || toast(messageOf(error)));
}

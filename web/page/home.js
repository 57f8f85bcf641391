// The home page: start a match, take up an invitation, or find one.
/** @import { Go, Hall, Listed, Offer, Place } from './types.js' */
import { documentLinks } from './documents.js';
import { button, byId, choice, html, isolate, row, section, toast } from './dom.js';
import { eraseButton } from './erase.js';
import { newEvent } from './event.js';
import { ladders } from './ladders.js';
import { recall, recallList, remember } from './memory.js';
import { recordForm } from './record.js';
import { messageOf, post, site, t } from './site.js';
import { togetherPanel } from './together.js';

/** Notes a match for the home page of a guest, whom the server does not know again. @param {Listed} match */
export function noteMatch(match) {
  const others = /** @type {Listed[]} */ (recallList('matches')).filter(old => old.id !== match.id);
  remember('matches', JSON.stringify([match, ...others].slice(0, 10)));
}

/** @param {Offer} offer */
function choices({ kind, levels, options, seats }) {
  const counts = ['2', '3', '4'].slice(0, seats - 1);
  const more = Object.entries(options).map(([name, values]) => choice(t('option.' + name), name, values.map(v => [v, t('choice.' + v)])));
  if (seats > 2) more.push(choice(t('option.seats'), 'seats', counts.map(n => [n, n])));
  more.push(choice(t('page.clock'), 'clock', ['', ...site.setup.clocks].map(clock => [clock, clock || '–'])));
  if (site.signedIn) more.push(choice(t('page.stakes'), 'casual', [['', t('page.rated')], ['yes', t('board.unrated')]]));
  return [
    choice(t('page.level'), 'level', levels.map(level => [level, t('level.' + level)]), recall('level:' + kind)),
    html('details', {}, html('summary', {}, t('page.more')), ...more),
  ];
}

/** @param {'create' | 'join'} route @param {object} form @param {Go} go */
async function sit(route, form, go) {
  byId('main').inert = true; // a second tap would take a second seat
  await post(route, { name: recall('name'), ...form }).then(go, (/** @type {unknown} */ error) => toast(messageOf(error)));
  byId('main').inert = false;
}

/** Returns the elements, the picked game's ladders, and a reader of what is chosen. @param {Go} go */
function newMatch(go) {
  const settings = html('form', { className: 'settings' }), ways = html('div', { className: 'ways' }), ratings = html('div');
  let game = '';
  const puzzle = button('🧩 ' + t('puzzle.daily'), () => go({ puzzle: true, game }));
  const learn = button('🎓 ' + t('learn.name'), () => go({ puzzle: true, learn: true, game }));
  const paste = recordForm(() => game, go);
  const chosen = () => {
    const { level, seats, clock, casual, ...options } = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(settings)));
    return { game, level, seats: Number(seats ?? 2), clock, casual: !!casual, options };
  };
  const pick = (/** @type {Offer} */ offer) => {
    remember('game', game = offer.kind);
    for (const card of cards) card.ariaPressed = String(card.value === offer.kind);
    settings.replaceChildren(...choices(offer));
    ratings.replaceChildren(ladders(game));
    puzzle.hidden = !offer.puzzles;
    ways.replaceChildren(...['ai', 'seek', 'friend', 'anyone', ...offer.shares ? ['device'] : []]
      .map(against => button(t('page.' + against), () => sit('create', { ...chosen(), against }, go), against === 'ai' ? 'primary' : '')));
  };
  const cards = site.setup.games.map(offer => html('button',
    { className: 'card ' + offer.kind, value: offer.kind, onclick: () => pick(offer) },
    html('strong', {}, t(offer.kind + '.name')), html('small', {}, t(offer.kind + '.about'))));
  const first = site.setup.games.find(offer => offer.kind === recall('game')) ?? site.setup.games[0];
  if (first) pick(first);
  return { elements: [html('div', { className: 'cards' }, ...cards), settings, ways, learn, puzzle, paste], ratings, chosen };
}

/** @param {string} heading @param {Listed[]} matches @param {(match: Listed) => [string, () => unknown]} offer */
const listing = (heading, matches, offer) => section(t(heading), matches.map(match =>
  row(t(match.game + '.name'), match.names.map(isolate).join(' – '), button(...offer(match), match.awaits ? 'primary' : ''))));

/** @param {Place} place @param {Go} go @param {AbortSignal} ended */
export function showHome({ invite }, go, ended) {
  const name = html('input', { value: recall('name'), maxLength: 32, dir: 'auto', oninput: () => remember('name', name.value) });
  const invitation = [html('h2', {}, t('page.invited')), button(t('button.join'), () => sit('join', { code: invite }, go), 'primary')];
  const lists = html('div'), { elements, ratings, chosen } = newMatch(go);
  byId('title').textContent = document.title = 'Kickabout';
  byId('main').replaceChildren(html('div', { className: 'home' }, togetherPanel,
    ...site.signedIn ? [] : [html('label', {}, t('page.name'), name)],
    ...invite ? invitation : [...elements, lists, ratings],
    documentLinks(), ...site.signedIn ? [] : [eraseButton(go)]));

  const draw = (/** @type {Hall} */ found) => {
    const own = site.signedIn ? found.own : /** @type {Listed[]} */ (recallList('matches'));
    const open = (/** @type {Listed} */ match) => () => go({ match: match.id });
    const challenge = (/** @type {string} */ program) => () => sit('create', { ...chosen(), against: 'program', program }, go);
    lists.replaceChildren(
      ...listing('lobby.yours', own, match => [t(match.awaits ? 'page.your-move' : 'page.open'), open(match)]),
      ...section(t('page.events'), found.events?.map(({ id, title, terms }) =>
        row(title, terms, button(t('page.open'), () => go({ event: id })))) ?? []),
      ...listing('lobby.public', found.public.filter(match => !own.some(mine => mine.id === match.id)), match => match.status === 'open'
        ? [t('button.join'), () => sit('join', { match: match.id }, go)] : [t('button.watch'), open(match)]),
      ...section(t('page.programs'), found.programs.map(program => row(program, '', button(t('page.challenge'), challenge(program))))),
      ...found.events ? [newEvent(chosen, go)] : []);
  };
  post('lobby').then(draw, (/** @type {unknown} */ error) => ended.aborted || toast(messageOf(error)));
}

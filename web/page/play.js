// The sheet that starts a match: which game, on what terms, and against whom.
/** @import { Form, Go, Offer } from './types.js' */
/** @import { IconName } from './icons.js' */
import { choice, html } from './dom.js';
import { isKept } from './install.js';
import { recall, remember } from './memory.js';
import { folded, labelled, miniature, once, sheet } from './sheet.js';
import { post, shortWait, site, t } from './site.js';

/** A match that needs nobody else begins on this device if the server is out of reach.
 * @param {'create' | 'join'} route @param {Form} form */
export async function takeSeat(route, form) {
  const alone = (form.against === 'ai' || form.against === 'device') && await isKept();
  const here = async () => (await import('./offline/begin.js')).create(form);
  if (alone && site.unreachable) return here();
  return post(route, { name: recall('name'), ...form }, alone ? shortWait : 0).catch((/** @type {unknown} */ error) => {
    if (alone && site.unreachable) return here();
    throw error;
  });
}

/** @param {'create' | 'join'} route @param {Form} form @param {Go} go */
export const sit = (route, form, go) => once(() => takeSeat(route, form).then(go));

export const nameField = () => {
  const name = html('input', { value: recall('name'), maxLength: 32, dir: 'auto', oninput: () => remember('name', name.value) });
  return html('label', {}, t('page.name'), name);
};

/** The game that was last picked. */
export const pickedGame = () => (site.setup.games.find(offer => offer.kind === recall('game')) ?? site.setup.games[0])?.kind ?? '';

/** @param {string} game */
function pickGame(game) {
  remember('game', game);
  for (const picker of document.querySelectorAll('select')) if (picker.name === 'game') picker.value = game;
}

/** All of them show the same game. */
export function gamePicker() {
  const picker = choice(t('home.game'), 'game', site.setup.games.map(({ kind }) => [kind, t(kind + '.name')]), pickedGame());
  picker.onchange = ({ target }) => target instanceof HTMLSelectElement && pickGame(target.value);
  return picker;
}

export const clockPicker = () =>
  choice(t('page.clock'), 'clock', ['', ...site.setup.clocks].map(clock => [clock, clock || t('page.no-clock')]));

/** @param {Offer} offer @param {boolean} rated */
function terms({ options, seats }, rated) {
  const counts = ['2', '3', '4'].slice(0, seats - 1);
  return folded('clock', t('page.more'), clockPicker(),
    ...Object.entries(options).map(([name, values]) => choice(t('option.' + name), name, values.map(v => [v, t('choice.' + v)]))),
    ...seats > 2 ? [choice(t('option.seats'), 'seats', counts.map(n => [n, n]))] : [],
    ...rated ? [choice(t('page.stakes'), 'casual', [['', t('page.rated')], ['yes', t('board.unrated')]])] : []);
}

/** @param {Offer} offer @param {(more: Form) => unknown} start */
function opponents({ kind, levels, shares }, start) {
  const way = (/** @type {IconName} */ name, /** @type {string} */ against, look = '') =>
    labelled(name, t('page.' + against), () => start({ against }), look);
  const level = html('select', { name: 'level', ariaLabel: t('page.level') },
    ...levels.map(value => html('option', { value, selected: value === recall('level:' + kind) }, t('level.' + value))));
  const second = html('input', { name: 'second', maxLength: 32, dir: 'auto', ariaLabel: t('home.second'), placeholder: t('home.second') });
  const facing = html('label', {}, t('home.face-to-face'), html('input', { name: 'faceToFace', type: 'checkbox' }));
  return [
    html('div', { className: 'pair' }, level, way('robot', 'ai', 'primary')),
    html('div', { className: 'ways' }, way('search', 'seek'), way('link', 'friend'), way('globe', 'anyone')),
    ...shares ? [html('fieldset', {}, html('div', { className: 'pair' }, second, facing), way('device', 'device', 'item'))] : [],
  ];
}

/** Returns the Play button and its sheet.
 * @param {{account: boolean, named: boolean}} who @param {Go} go */
export function playSheet({ account, named }, go) {
  const about = html('div'), ways = html('div');
  const start = (/** @type {Form} */ more) => {
    const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
    const { level, seats, clock, casual, second, faceToFace, ...options } = fields;
    const chosen = { game: shown, level, seats: Number(seats ?? 2), clock, casual: !!casual, options, second, faceToFace: !!faceToFace };
    return sit('create', { ...chosen, ...more }, go);
  };
  let shown = '';
  const show = () => {
    const offer = site.setup.games.find(({ kind }) => kind === pickedGame());
    if (!offer || shown === offer.kind) return;
    shown = offer.kind;
    for (const card of cards) card.ariaPressed = String(card.value === shown);
    about.replaceChildren(html('p', {}, t(shown + '.about')), terms(offer, account));
    ways.replaceChildren(...named ? [] : [nameField()], ...opponents(offer, start));
  };
  const cards = site.setup.games.map(({ kind, art }) => html('button', {
    type: 'button', className: 'card', value: kind,
    onclick: () => {
      pickGame(kind);
      show();
    },
  }, miniature(art), t(kind + '.name')));
  const form = html('form', { className: 'new-match', onsubmit: event => event.preventDefault() },
    html('div', {}, html('div', { className: 'cards' }, ...cards), about), ways);
  const dialog = sheet(t('home.play'), form);
  show();
  const play = labelled('play', t('home.play'), () => {
    show();
    dialog.showModal();
  }, 'play primary');
  return { play, dialog };
}

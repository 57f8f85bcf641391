// The bar of buttons, the questions and sheets that they open, and the invitation of a match that has not begun.
/** @import { IconName } from './icons.js' */
/** @import { State } from './types.js' */
import { button, html, refill, toast } from './dom.js';
import { icon, iconButton } from './icons.js';
import { site, t } from './site.js';

/** @typedef {[ability: string, text: string, icon: IconName, look?: string]} Look */

/** The first of these take the places in the bar, from the right. The rest are under More. @type {Look[]} */
const main = [
  ['join', 'button.join', 'play', 'primary'], ['start', 'button.start', 'play', 'primary'],
  ['meanwhile', 'seek.meanwhile', 'robot', 'primary'], ['add-ai', 'challenge.add-ai', 'robot'], ['leave', 'button.leave', 'close'],
  ['rematch', 'button.rematch', 'again', 'primary'], ['accept', 'page.to-rematch', 'again', 'primary'],
  ['next', 'learn.next', 'next', 'primary'], ['retry', 'learn.retry', 'again', 'primary'], ['first-match', 'page.ai', 'robot', 'primary'],
  ['another', 'puzzle.another', 'next'], ['next-mistake', 'page.next-mistake', 'next'],
  ['undo', 'button.undo', 'undo'], ['unlock', 'button.unlock', 'undo'], ['hint', 'button.hint', 'hint'], ['reveal', 'puzzle.reveal', 'eye'],
  ['review', 'button.review', 'chart'], ['mistake', 'page.next-mistake', 'chart'], ['drill', 'review.learn', 'puzzle'],
  ['event', 'button.standings', 'trophy'], ['analyse', 'analysis.open', 'search'],
  ['to-match', 'review.back', 'back'], ['themes', 'puzzle.themes', 'learn'], ['daily', 'puzzle.daily', 'puzzle'],
  ['share', 'sharing.button', 'share'], ['play-on', 'page.play-on', 'play'], ['resign', 'button.resign', 'flag'],
];
/** @type {Look[]} */
const rare = [
  ['draw', 'button.draw', 'people'], ['again', 'learn.again', 'again'],
  ['report', 'button.report', 'flag'], ['revoke', 'page.revoke', 'link'],
];
/** These stand beside the words that they answer. @type {Look[]} */
const answers = [
  ['decline-draw', 'button.decline', 'close'], ['accept-draw', 'button.accept', 'check', 'primary'],
  ['withdraw-draw', 'button.withdraw-draw', 'close'], ['level', 'button.level', 'robot'],
  ['why', 'review.why', 'help', 'primary'], ['close-line', 'button.back', 'close'],
  ['earlier', 'button.back', 'back', 'narrow'], ['later', 'analysis.next', 'next', 'narrow'],
];
const places = 4;

/** A puzzle that is over, or shows a refutation, has no use for the controls of a move. @param {State} state */
export const resting = ({ can }) => can.includes('analyse') || can.includes('retry') && can.includes('reveal');

/** A button that cannot be used just now keeps its place, so none moves under a finger. */
export class Toolbar {
  /** Takes the game's own buttons. */
  controls = html('div', { className: 'controls' });
  #actions = html('div', { className: 'actions' });
  answers = html('div', { className: 'answers' });
  more = html('div', { className: 'options' });
  #drawn = '';
  /** @type {HTMLButtonElement[]} */
  #buttons = [];

  /** @param {(ability: string) => unknown} use */
  constructor(use) {
    this.use = use;
    this.opener = this.#button(['more', 'button.more', 'more']);
    this.bar = html('div', { className: 'toolbar' },
      this.#button(['rules', 'button.how-to-play', 'learn']), this.#actions, this.controls, this.opener);
  }

  /** @param {Look} look */
  #button([ability, text, picture, className = ''], level = '') {
    const node = html('button', { className, value: ability }, icon(picture), t(text, { Level: t('level.' + level) }));
    node.onclick = () => node.ariaDisabled !== 'true' && this.use(ability);
    return node;
  }

  /** @param {State} state @param {string[]} barred */
  draw(state, barred) {
    const { can, later, level, status, players, title } = state;
    this.controls.hidden = status !== 'running' || resting(state) || !players.some(player => player.own && !player.out);
    const abilities = [...new Set([...can, ...later])].sort(), room = places - (this.controls.hidden ? 0 : this.controls.children.length);
    if (this.#drawn !== (this.#drawn = JSON.stringify([abilities, room]))) this.#arrange(abilities, room, level);
    for (const node of this.#buttons) node.ariaDisabled = String(!can.includes(node.value) || barred.includes(node.value));
    this.opener.ariaDisabled = String(!!title && !this.more.children.length); // a puzzle or a lesson has no terms or moves to show
  }

  /** @param {string[]} abilities @param {number} room @param {string} level */
  #arrange(abilities, room, level) {
    const make = (/** @type {Look[]} */ looks) => looks.filter(([name]) => abilities.includes(name)).map(look => this.#button(look, level));
    const reviewing = abilities.includes('why') || abilities.includes('close-line'); // their words need the room
    const first = make(main), others = make(rare), replies = make(answers).filter(node => node.value !== 'level' || !reviewing);
    this.#buttons = [...first, ...others, ...replies];
    refill(this.#actions, first.slice(0, room).reverse());
    refill(this.more, [...first.slice(room), ...others]);
    refill(this.answers, replies);
  }
}

/** Resolves with the dialog's value once it is closed. @param {HTMLDialogElement} dialog @param {AbortSignal} [moot] closes it
 * @returns {Promise<string>} */
function pop(dialog, moot) {
  const close = () => dialog.close();
  document.body.appendChild(dialog).showModal();
  moot?.addEventListener('abort', close);
  return new Promise(resolve => {
    dialog.onclose = () => {
      moot?.removeEventListener('abort', close);
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}

/** Resolves with the value of the answer that is chosen, or with ''.
 * @param {string} question @param {[string, string][]} choices @param {AbortSignal} [moot] */
export function ask(question, choices, moot) {
  const dialog = html('dialog', { ariaLabel: question }, html('p', {}, question));
  dialog.append(button(t('button.never-mind'), () => dialog.close()),
    ...choices.map(([value, label]) => button(label, () => dialog.close(value), 'danger')));
  return pop(dialog, moot);
}

/** @param {string} title @param {Node[]} contents @param {AbortSignal} moot */
export function sheet(title, contents, moot) {
  const dialog = html('dialog', { className: 'drawer', ariaLabel: title });
  dialog.append(html('div', {}, html('h2', {}, title), iconButton('close', t('page.close'), () => dialog.close()), ...contents));
  dialog.onclick = ({ target }) => {
    if (target === dialog) dialog.close(); // on the backdrop
  };
  void pop(dialog, moot);
  return dialog;
}

/** Where the clipboard is denied, as it is without HTTPS, the old way may still work. @param {HTMLInputElement} field */
async function copy(field) {
  field.select();
  const copied = isSecureContext && await navigator.clipboard.writeText(field.value).then(() => true, () => false);
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  toast(t(copied || document.execCommand('copy') ? 'page.link-copied' : 'page.copy-by-hand'));
}

/** A link to the page, and the button that copies it. @param {string} fragment @param {string} name */
export function copyField(fragment, name) {
  const home = site.setup.publicURL ? site.setup.publicURL + '/' : new URL('.', location.href).href;
  const link = html('input', { readOnly: true, value: home + fragment, ariaLabel: name, onfocus: () => link.select() });
  return [link, button(t('page.copy'), () => copy(link), 'primary')];
}

/** @param {State} state */
export const invitation = ({ code }) =>
  code ? [html('p', {}, t('page.invite', { Code: code })), ...copyField('#join=' + code, t('page.friend'))] : [];

// The friends in this instance of the Activity: who is here, what they play, and who challenges you.
/** @import { Form, Gathering, Go, Table } from './types.js' */
import { instance, invite, onComingAndGoing, within } from './activity.js';
import { button, html, isolate, row, toast, versus } from './dom.js';
import { iconButton } from './icons.js';
import { recall, remember } from './memory.js';
import { messageOf, post, site, t } from './site.js';

// In milliseconds: the pause between two looks, and how long one may take.
const pause = 2000, patience = 10_000;

/** The home page's part. It stays hidden outside the Activity. */
export const togetherPanel = html('section', { className: 'together', hidden: true });

class Together {
  /** Shows a challenge on every screen. */
  #call = document.body.appendChild(html('div', { className: 'call', role: 'alert' }));
  /** @type {Set<string>} */
  #dismissed = new Set();
  /** @type {Gathering} */
  #latest = { friends: [], tables: [], opens: '', note: '' };
  #drawn = '';
  #changed = true;
  #looks = 0;
  #timer = 0;

  /** @param {Go} go @param {() => string | undefined} shown returns the match on the screen */
  constructor(go, shown) {
    this.go = go;
    this.shown = shown;
    onComingAndGoing(() => {
      this.#changed = true;
      void this.#look();
    });
    void this.#look();
  }

  async #look() {
    const number = ++this.#looks, changed = this.#changed;
    clearTimeout(this.#timer);
    this.#changed = false;
    const found = await within(patience, post('together', { instance, changed }))
      .catch((/** @type {unknown} */ error) => ({ ...this.#latest, opens: '', note: messageOf(error) }));
    if (found.opens && found.opens !== this.shown()) this.go({ match: found.opens });
    if (number !== this.#looks) return;
    this.#latest = found;
    this.#draw();
    this.#timer = setTimeout(() => void this.#look(), pause);
  }

  /** @param {'challenge' | 'join' | 'await-winner'} route @param {Form} form */
  async #ask(route, form) {
    togetherPanel.inert = this.#call.inert = true; // against a second tap
    await within(patience, post(route, { instance, ...form }))
      .then(answer => 'match' in answer && this.go({ match: answer.match }), (/** @type {unknown} */ error) => toast(messageOf(error)));
    togetherPanel.inert = this.#call.inert = false;
    await this.#look();
  }

  /** @param {Table} table */
  #tableRow({ id, game, names, own, line, inLine }) {
    const next = line.length ? ' · ' + t('together.next', { Names: line.map(isolate).join(', ') }) : '';
    const queue = button(t(inLine ? 'together.leave-line' : 'together.winner'),
      () => this.#ask('await-winner', { match: inLine ? '' : id }));
    return row(versus(names), t(game + '.name') + next,
      button(t(own ? 'together.open' : 'button.watch'), () => this.go({ match: id })), ...own ? [] : [queue]);
  }

  /** @param {Table} challenge */
  #callParts({ id, game, challenger }) {
    const dismiss = () => {
      this.#dismissed.add(id);
      this.#draw();
    };
    return [html('span', {}, t('together.challenged', { Name: challenger, Game: t(game + '.name') })),
      button(t('button.accept'), () => this.#ask('join', { match: id }), 'primary'), iconButton('close', t('page.close'), dismiss)];
  }

  #draw() {
    const { friends, tables, note } = this.#latest;
    const challenge = tables.find(({ id, challenger }) => challenger && id !== this.shown() && !this.#dismissed.has(id));
    const look = JSON.stringify([friends, tables, note, challenge, site.setup.language]);
    if (this.#drawn === look) return; // a button that is replaced under a finger loses its tap
    this.#drawn = look;
    const game = html('select', { ariaLabel: t('together.game'), onchange: () => remember('game', game.value) },
      ...site.setup.games.map(({ kind }) => html('option', { value: kind, selected: kind === recall('game') }, t(kind + '.name'))));
    const rows = friends.map(({ id, name }) =>
      row(name, '', button(t('together.challenge'), () => this.#ask('challenge', { friend: id, game: game.value }), 'primary')));
    const words = note || (friends.length ? '' : t('together.alone'));
    togetherPanel.hidden = false;
    togetherPanel.replaceChildren(
      html('div', {}, html('h2', {}, t('together.here')),
        button(t('together.invite'), () => invite().catch((/** @type {unknown} */ error) => toast(messageOf(error))))),
      ...words ? [html('p', {}, words)] : [], ...friends.length ? [game] : [],
      html('ul', {}, ...rows, ...tables.map(table => this.#tableRow(table))));
    this.#call.replaceChildren(...challenge ? this.#callParts(challenge) : []);
  }
}

/** Starts following the instance, once the page is signed in. @param {Go} go @param {() => string | undefined} shown */
export const gather = (go, shown) => new Together(go, shown);

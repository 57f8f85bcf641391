// The move list, and after the end the replay with the review's plot.
/** @import { Reviewed } from './coach/review.js' */
/** @import { Entry, Mistake, State } from './types.js' */
import { html } from './dom.js';
import { iconButton } from './icons.js';
import { t } from './site.js';

export class History {
  moves = html('ol', { className: 'moves', tabIndex: 0, ariaLabel: t('page.moves') });
  #slider = html('input', { type: 'range', min: '0', max: '0', ariaLabel: t('button.replay') });
  #track = html('div', { className: 'track' }, this.#slider);
  replay = html('div', { className: 'stepper', hidden: true },
    iconButton('back', t('page.back'), () => this.step(-1), ''), this.#track,
    iconButton('next', t('page.forward'), () => this.step(1), ''));
  /** @type {Reviewed | undefined} */
  review;
  /** @type {Map<number, Entry>} */
  #log = new Map();
  #drawn = '';

  /** @param {(stop: number, mistake: Mistake | undefined, shown: number) => void} look @param {(move: string) => string} spell */
  constructor(look, spell) {
    this.look = look;
    this.spell = spell;
    this.#slider.oninput = () => this.goTo(this.stop);
  }

  get stop() {
    return this.#slider.valueAsNumber;
  }

  get looksBack() {
    return this.stop < Number(this.#slider.max);
  }

  get turn() {
    return this.review?.heading ?? t('replay.turn', { Number: this.stop, Last: this.#slider.max });
  }

  /** @param {number} stop @param {number} shown turns of the line of the mistake there */
  goTo(stop, shown = 0) {
    this.#slider.valueAsNumber = stop;
    if (this.review) this.review.shown = shown;
    this.#slider.ariaValueText = this.turn;
    this.look(this.stop, this.review?.mistake, shown);
  }

  /** Inside a mistake's line it steps through that. @param {number} by */
  step(by) {
    const { shown = 0, mistake } = this.review ?? {};
    if (shown) this.goTo(this.stop, Math.min(shown + by, mistake?.steps.length ?? 0));
    else this.goTo(this.stop + by);
  }

  /** @param {KeyboardEvent} event */
  key({ key, altKey }) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by && !altKey && !this.replay.hidden) this.step(by);
  }

  /** @param {State} state */
  add({ from, moves }) {
    for (const index of this.#log.keys()) if (index >= from) this.#log.delete(index);
    moves.forEach((entry, i) => this.#log.set(from + i, entry));
  }

  /** @param {State} state */
  draw(state) {
    if (this.replay.hidden && state.stops > 1) Object.assign(this.#slider, { max: state.stops - 1, value: state.stops - 1 });
    this.replay.hidden = state.stops < 2;
    const [first] = this.#log.values(), look = [state.version, state.players.map(p => p.shirt), this.stop, this.spell(first?.move ?? '')];
    if (this.#drawn === (this.#drawn = JSON.stringify(look))) return;
    this.#rows = () => this.#list(state);
    this.moves.replaceChildren(...this.#rows());
    this.moves.hidden = !this.#log.size;
  }

  /** @type {() => HTMLElement[]} */
  #rows = () => [];

  /** For a screen that has no room for the list. */
  copyOfMoves() {
    if (!this.#log.size || this.moves.offsetHeight) return [];
    return [html('ol', { className: 'moves', tabIndex: 0, ariaLabel: t('page.moves') }, ...this.#rows())];
  }

  /** @param {State} state */
  #list({ players, stops }) {
    /** @type {HTMLLIElement[]} */
    const rows = [];
    let part = '';
    for (const { seat, turn, move } of this.#log.values()) {
      if (part !== (part = `${turn} ${seat}`)) {
        const row = html('li', { title: players[seat]?.name ?? '', className: this.looksBack && turn + 1 === this.stop ? 'shown' : '' },
          html('small', {}, `${turn + 1} `));
        row.style.setProperty('--ink', players[seat]?.shirt.line ?? '');
        if (stops) row.onclick = () => this.goTo(turn + 1);
        rows.push(row);
      }
      rows.at(-1)?.append(({ '': '🔒', resign: '🏳️', time: '⌛' }[move] ?? this.spell(move)) + ' ');
    }
    return rows.reverse();
  }

  /** The plot lies under the slider, so a finger moves along it. @param {Reviewed} review @param {State} state */
  showReview(review, state) {
    const last = Number(this.#slider.max);
    this.review = review;
    this.#track.querySelector('.plot')?.remove();
    this.#track.prepend(...review.plot(state, last));
    this.goTo(review.opening ?? last);
  }
}

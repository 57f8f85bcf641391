// The move list, and after the end the replay with the review's plot.
/** @import { Entry, Mistake, Review, State } from './types.js' */
import { html } from './dom.js';
import { iconButton } from './icons.js';
import { line, shape } from './shapes.js';
import { t } from './site.js';

/** @param {number} share */
const percent = share => Math.round(100 * share);

export class History {
  moves = html('ol', { className: 'moves', tabIndex: 0, ariaLabel: t('page.moves') });
  #slider = html('input', { type: 'range', min: '0', max: '0', ariaLabel: t('button.replay') });
  #track = html('div', { className: 'track' }, this.#slider);
  replay = html('div', { className: 'stepper', hidden: true },
    iconButton('back', t('page.back'), () => this.goTo(this.stop - 1), ''), this.#track,
    iconButton('next', t('page.forward'), () => this.goTo(this.stop + 1), ''));
  /** @type {Mistake[]} */
  #mistakes = [];
  /** What a review that has found no mistake says. */
  #summary = '';
  /** @type {Map<number, Entry>} */
  #log = new Map();
  #drawn = '';

  /** @param {(stop: number, better: string[]) => void} look @param {(move: string) => string} spell */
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
    if (this.#mistake()) return t('page.before-turn', { Number: this.stop + 1 });
    return t('replay.turn', { Number: this.stop, Last: this.#slider.max });
  }

  get hasMistakes() {
    return this.#mistakes.length > 0;
  }

  /** @param {number} stop */
  goTo(stop) {
    this.#slider.valueAsNumber = stop;
    this.#slider.ariaValueText = this.turn;
    this.look(this.stop, this.#mistake()?.better ?? []);
  }

  nextMistake() {
    this.goTo((this.#mistakes.find(({ turn }) => turn > this.stop) ?? this.#mistakes[0])?.turn ?? 0);
  }

  /** @param {KeyboardEvent} event */
  key({ key, altKey }) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by && !altKey && !this.replay.hidden) this.goTo(this.stop + by);
  }

  #mistake = () => this.#mistakes.find(({ turn }) => turn === this.stop);

  /** The review's words on the turn that is shown. @param {State} state */
  verdict({ players }) {
    const mistake = this.#mistake();
    if (!mistake) return this.looksBack ? '' : this.#summary;
    const { turn, mover, from, to, played, better } = mistake, alone = players.filter(player => player.own).length === 1;
    return t(alone && players[mover]?.own ? 'coach.own-mistake' : 'coach.mistake', {
      Number: turn + 1, Name: players[mover]?.name ?? '', From: percent(from), To: percent(to),
      Played: played.map(this.spell).join(''), Better: better.map(this.spell).join(''),
    });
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

  /** The plot lies under the slider, so a finger moves along it. @param {Review | undefined} review @param {State} state */
  showReview(review, { players, bottom }) {
    const last = Number(this.#slider.max), ink = (/** @type {number} */ seat) => players[seat]?.shirt.line ?? '';
    this.#mistakes = review?.mistakes ?? [];
    this.#summary = this.hasMistakes ? '' : t(review ? 'coach.no-mistake' : 'coach.nothing');
    if (!review) return this.goTo(last);
    const points = review.chances.map((chance, turn) => ({ x: 300 * turn / last, y: 80 * (bottom ? chance : 1 - chance) }));
    const name = t('coach.chances', { Name: players[bottom]?.name ?? '' });
    this.#track.querySelector('.plot')?.remove();
    this.#track.prepend(shape('svg', { class: 'plot', viewBox: '0 0 300 80', preserveAspectRatio: 'none', role: 'img', 'aria-label': name },
      shape('rect', { width: 300, height: 80, fill: ink(1 - bottom) }),
      shape('path', { d: `M0 80 ${points.map(({ x, y }) => `${x} ${y}`).join(' ')}H300V80Z`, fill: ink(bottom) }),
      ...review.mistakes.flatMap(({ turn }) => points[turn] ? line(points[turn], points[turn], { class: 'slip' }) : [])));
    this.goTo(review.mistakes[review.worst]?.turn ?? last);
  }
}

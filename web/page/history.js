// The move list, and after the end the replay with the review's plot.
/** @import { Entry, Mistake, Review, State } from './types.js' */
import { button, html } from './dom.js';
import { line, shape } from './shapes.js';
import { t } from './site.js';

export class History {
  #list = html('ol', { className: 'moves', tabIndex: 0, ariaLabel: t('page.moves') });
  #slider = html('input', { type: 'range', min: '0', ariaLabel: t('button.replay') });
  #plot = shape('svg', { class: 'plot', viewBox: '0 0 300 80', preserveAspectRatio: 'none', role: 'img' });
  #cursor = line({ x: 0, y: 0 }, { x: 0, y: 80 }, { class: 'cursor' });
  #verdict = html('p', { role: 'status' });
  #marks = html('div', { className: 'marks' });
  /** @type {(Mistake & {words: string})[]} */
  #mistakes = [];
  /** @type {Map<number, Entry>} */
  #log = new Map();

  /** @param {(stop: number, better: string[]) => void} look */
  constructor(look) {
    this.look = look;
    this.#slider.oninput = () => this.goTo(this.#slider.valueAsNumber);
    this.#plot.onclick = event => this.goTo(Math.round(event.offsetX / this.#plot.clientWidth * Number(this.#slider.max)));
    const step = (/** @type {string} */ sign, /** @type {string} */ key, /** @type {number} */ by) =>
      Object.assign(button(sign, () => this.goTo(this.#slider.valueAsNumber + by)), { ariaLabel: t(key) });
    const stepper = html('div', { className: 'stepper' }, step('‹', 'page.back', -1), this.#slider, step('›', 'page.forward', 1));
    this.replay = html('section', { hidden: true }, stepper, this.#verdict, this.#marks);
    this.moves = html('section', { hidden: true }, html('h2', {}, t('page.moves')), this.#list);
  }

  /** @param {number} stop */
  goTo(stop) {
    this.#slider.valueAsNumber = stop;
    const { valueAsNumber: at, max } = this.#slider;
    this.#slider.ariaValueText = t('replay.turn', { Number: at, Last: max });
    this.#cursor.setAttribute('transform', `translate(${300 * at / Number(max)})`);
    const mistake = this.#mistakes.find(({ turn }) => turn === at);
    if (this.#mistakes.length) this.#verdict.textContent = mistake?.words ?? '';
    this.look(at, mistake?.better ?? []);
  }

  get at() {
    return { stop: this.#slider.valueAsNumber };
  }

  /** @param {State} state @param {(move: string) => string} spell */
  update({ from, moves, players, stops }, spell) {
    for (const index of this.#log.keys()) if (index >= from) this.#log.delete(index);
    moves.forEach((entry, i) => this.#log.set(from + i, entry));
    /** @type {HTMLLIElement[]} */
    const rows = [];
    let part = '';
    for (const { seat, turn, move } of this.#log.values()) {
      if (part !== (part = `${turn} ${seat}`)) {
        const row = html('li', { value: turn + 1, title: players[seat]?.name ?? '' });
        row.style.setProperty('--ink', players[seat]?.shirt.line ?? '');
        if (stops) row.onclick = () => this.goTo(turn + 1);
        rows.push(row);
      }
      rows.at(-1)?.append(({ '': '🔒', resign: '🏳️', time: '⌛' }[move] ?? spell(move)) + ' ');
    }
    this.#list.replaceChildren(...rows.reverse());
    this.moves.hidden = !rows.length;
    if (this.replay.hidden && stops > 1) Object.assign(this.#slider, { max: stops - 1, value: stops - 1 });
    this.replay.hidden = stops < 2;
  }

  /** @param {Review | undefined} review @param {State} state @param {(move: string) => string} spell */
  showReview(review, { players, bottom }, spell) {
    this.#verdict.textContent = t('coach.nothing');
    if (!review) return;
    const last = Number(this.#slider.max), percent = (/** @type {number} */ share) => Math.round(100 * share);
    const points = review.chances.map((chance, turn) => `${300 * turn / last} ${80 * (bottom ? chance : 1 - chance)}`).join(' ');
    const fill = players[bottom]?.shirt.line ?? '';
    this.#plot.ariaLabel = t('coach.chances', { Name: players[bottom]?.name ?? '' });
    this.#plot.replaceChildren(
      shape('rect', { width: 300, height: 80, fill: players[1 - bottom]?.shirt.line ?? '' }),
      shape('path', { d: `M0 80 ${points}H300V80Z`, fill }), this.#cursor);
    this.#verdict.before(this.#plot);
    this.#verdict.textContent = t('coach.no-mistake');
    const alone = players.filter(player => player.own).length === 1;
    this.#mistakes = review.mistakes.map(m => ({ ...m, words: t(alone && players[m.mover]?.own ? 'coach.own-mistake' : 'coach.mistake', {
      Number: m.turn + 1, Name: players[m.mover]?.name ?? '', From: percent(m.from), To: percent(m.to),
      Played: m.played.map(spell).join(''), Better: m.better.map(spell).join(''),
    }) }));
    this.#marks.replaceChildren(...this.#mistakes.map(({ turn, mover, words }) => {
      const mark = html('button', { ariaLabel: words, onclick: () => this.goTo(turn) }, `${turn + 1}?`);
      mark.style.setProperty('--ink', players[mover]?.shirt.line ?? '');
      return mark;
    }));
    this.goTo(this.#mistakes[review.worst]?.turn ?? last);
  }
}

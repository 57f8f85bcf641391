// A match's review: its plot, the words on each mistake, and the line that shows why.
/** @import { History } from '../history.js' */
/** @import { Review, State } from '../types.js' */
import { line, shape } from '../shapes.js';
import { t } from '../site.js';

/** @param {number} share */
const percent = share => Math.round(100 * share);

export class Reviewed {
  /** How many turns of the mistake's line are on the board. */
  shown = 0;

  /** @param {Review | undefined} review there is none of a match without a whole turn @param {History} history */
  constructor(review, history) {
    this.review = review;
    this.history = history;
    this.mistakes = review?.mistakes ?? [];
  }

  /** The one at the replay's stop. */
  get mistake() {
    return this.mistakes.find(({ turn }) => turn === this.history.stop);
  }

  get opening() {
    return this.mistakes[this.review?.worst ?? 0]?.turn;
  }

  get following() {
    return (this.mistakes.find(({ turn }) => turn > this.history.stop) ?? this.mistakes[0])?.turn ?? 0;
  }

  get heading() {
    return this.mistake && (this.mistake.steps[this.shown - 1] ?? t('page.before-turn', { Number: this.history.stop + 1 }));
  }

  /** What is wrong with the turn stands above its figures. */
  get lead() {
    return this.shown ? undefined : this.mistake?.fault;
  }

  /** What the bar offers in the place of Review. */
  get abilities() {
    const why = this.mistake ? [this.shown ? 'close-line' : 'why'] : [];
    return [this.mistakes.length ? 'mistake' : 'review', ...this.review?.drill ? ['drill'] : [], ...why];
  }

  /** The words on the turn that is shown. @param {State} state */
  verdict({ players }) {
    const { mistake, history } = this;
    if (!this.review) return t('coach.nothing');
    if (!mistake) return history.looksBack || this.mistakes.length ? this.review.note : `${t('coach.no-mistake')} ${this.review.note}`;
    const { turn, mover, from, to, played, better, fault } = mistake, alone = players.filter(player => player.own).length === 1;
    if (this.shown) return fault;
    return t(alone && players[mover]?.own ? 'coach.own-mistake' : 'coach.mistake', {
      Number: turn + 1, Name: players[mover]?.name ?? '', From: percent(from), To: percent(to),
      Played: played.map(history.spell).join(''), Better: better.map(history.spell).join(''),
    });
  }

  /** @param {State} state @param {number} last the replay's last stop */
  plot({ players, bottom }, last) {
    if (!this.review) return [];
    const ink = (/** @type {number} */ seat) => players[seat]?.shirt.line ?? '';
    const points = this.review.chances.map((chance, turn) => ({ x: 300 * turn / last, y: 80 * (bottom ? chance : 1 - chance) }));
    const name = t('coach.chances', { Name: players[bottom]?.name ?? '' });
    return [shape('svg', { class: 'plot', viewBox: '0 0 300 80', preserveAspectRatio: 'none', role: 'img', 'aria-label': name },
      shape('rect', { width: 300, height: 80, fill: ink(1 - bottom) }),
      shape('path', { d: `M0 80 ${points.map(({ x, y }) => `${x} ${y}`).join(' ')}H300V80Z`, fill: ink(bottom) }),
      ...this.mistakes.flatMap(({ turn }) => points[turn] ? line(points[turn], points[turn], { class: 'slip' }) : []))];
  }
}

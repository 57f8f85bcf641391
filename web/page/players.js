// The strips with each player's shirt, name, part in the match, clock and figure.
/** @import { State } from './types.js' */
import { html } from './dom.js';
import { jersey, shape } from './shapes.js';
import { t } from './site.js';

/** @param {number} ms */
function clockFace(ms) {
  const seconds = Math.max(Math.ceil(ms / 1000), 0), two = (/** @type {number} */ n) => String(Math.floor(n) % 60).padStart(2, '0');
  return (seconds >= 3600 ? `${Math.floor(seconds / 3600)}:` : '') + `${two(seconds / 60)}:${two(seconds)}`;
}

export class Players {
  top = html('div', { className: 'players top' });
  bottom = html('div', { className: 'players bottom' });
  #left = 0;
  #heard = 0;
  /** @type {{face: HTMLElement, left: number, runs: boolean}[]} */
  #clocks = [];

  /** @param {AbortSignal} ended */
  constructor(ended) {
    const ticking = setInterval(() => this.#tick(), 250);
    ended.addEventListener('abort', () => clearInterval(ticking));
  }

  /** @param {number} left in milliseconds, or 0 for no clock */
  setClock(left) {
    this.#left = left;
    this.#heard = Date.now();
  }

  /** @param {State} state has the clocks @param {State} told @param {number[]} figures
   * @param {string[]} ways in which the near and the far side attack @param {string[]} [marks] a review's, by seat */
  draw(state, { players, bottom }, figures, ways, marks) {
    this.#clocks = state.players.map(({ awaited, bank }) =>
      ({ face: html('time', { role: 'timer' }), left: awaited ? Math.min(this.#left, bank || Infinity) : bank, runs: awaited }));
    const strips = players.map(({ name, shirt, awaited, rating, out, effort }, seat) => {
      const clock = this.#clocks[seat], way = ways[Number(seat !== bottom)];
      const part = out ? t('page.out') : marks?.[seat] ?? effort ?? (way ? t('page.attacks-' + way) : '');
      const strip = html('div', { className: awaited ? 'player awaited' : 'player' },
        shape('svg', { viewBox: '-54 -50 108 100', 'aria-hidden': 'true' }, jersey(shirt)),
        html('span', {}, html('bdi', {}, name), html('small', {}, part)),
        ...clock?.left ? [clock.face] : [], ...rating ? [html('small', {}, rating)] : [],
        html('b', {}, String(figures[seat] ?? '')));
      strip.style.setProperty('--ink', shirt.line);
      return strip;
    });
    const near = (/** @type {number} */ seat) => seat === bottom || seat === 3;
    this.top.replaceChildren(...strips.filter((_, seat) => !near(seat)));
    this.bottom.replaceChildren(...strips.filter((_, seat) => near(seat)));
    this.#tick();
  }

  #tick() {
    for (const { face, left, runs } of this.#clocks) {
      const now = left - (runs ? Date.now() - this.#heard : 0);
      face.textContent = clockFace(now);
      face.className = now < 20_000 ? 'short' : '';
    }
  }
}

// The strips with each player's shirt, name, clock and figure.
/** @import { State } from './types.js' */
import { html } from './dom.js';
import { jersey, shape } from './shapes.js';

/** @param {number} ms */
function clockFace(ms) {
  const seconds = Math.max(Math.ceil(ms / 1000), 0), two = (/** @type {number} */ n) => String(Math.floor(n) % 60).padStart(2, '0');
  return (seconds >= 3600 ? `${Math.floor(seconds / 3600)}:` : '') + `${two(seconds / 60)}:${two(seconds)}`;
}

export class Players {
  top = html('div', { className: 'players' });
  bottom = html('div', { className: 'players' });
  #deadline = 0;

  /** @param {AbortSignal} ended */
  constructor(ended) {
    const ticking = setInterval(() => this.#tick(), 250);
    ended.addEventListener('abort', () => clearInterval(ticking));
  }

  /** @param {number} left in milliseconds, or 0 for no clock */
  setClock(left) {
    this.#deadline = left && Date.now() + left;
  }

  /** @param {State} state @param {number[]} figures */
  draw({ players, bottom }, figures) {
    const strips = players.map(({ name, shirt, awaited }, seat) => {
      const strip = html('div', { className: awaited ? 'player awaited' : 'player' },
        shape('svg', { viewBox: '-54 -50 108 100', 'aria-hidden': 'true' }, jersey(shirt)),
        html('bdi', {}, name), ...awaited && this.#deadline ? [html('time', { role: 'timer' })] : [],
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
    const left = this.#deadline - Date.now();
    for (const clock of [...this.top.querySelectorAll('time'), ...this.bottom.querySelectorAll('time')]) {
      clock.textContent = clockFace(left);
      clock.className = left < 20_000 ? 'short' : '';
    }
  }
}

// The words under the board: what is going on, and under that what helps.
/** @import { Connection } from './connection.js' */
/** @import { State } from './types.js' */
import { html } from './dom.js';
import { t } from './site.js';

/** @param {State} state @param {Connection} line */
export function headline({ note, status, players, mover, locked }, line) {
  const awaited = players.find(player => player.awaited), own = players.filter(player => player.own);
  if (note || status === 'open') return note || t('page.waiting');
  if (line.resigning) return t('page.resigning');
  if (line.troubled && line.outbox.length) return t('page.sending');
  if (own.length && own.every(player => player.out)) return t('page.you-are-out');
  if (locked) return t('page.locked');
  if (mover >= 0 && own.length === 1) return t('page.your-move');
  return t(awaited?.role === 'ai' ? 'board.thinking' : 'board.to-move', { Name: awaited?.name ?? '' });
}

export class Status {
  #lead = html('b');
  #detail = html('span');
  line = html('p', { className: 'status', role: 'status' }, this.#lead, this.#detail);
  #match = { lead: '', advice: '', aside: '', captioned: false };
  #board = { remark: '', caption: '' };

  /** @param {string} lead @param {string} advice @param {string} aside @param {boolean} captioned there is room for the board's caption */
  tell(lead, advice, aside, captioned) {
    this.#match = { lead, advice, aside, captioned };
    this.#draw();
  }

  /** @param {string} remark @param {string} caption */
  say = (remark, caption = '') => {
    this.#board = { remark, caption };
    this.#draw();
  };

  #draw() {
    const { lead, advice, aside, captioned } = this.#match, { remark, caption } = this.#board;
    const words = remark || advice || (captioned ? caption : '');
    const detail = [words, aside].filter(Boolean).join(/[.!?]$/.test(words) ? ' ' : ' · ');
    // A screen reader would repeat words that are set again.
    if (this.#lead.textContent !== lead) this.#lead.textContent = lead;
    if (this.#detail.textContent !== detail) this.#detail.textContent = detail;
  }
}

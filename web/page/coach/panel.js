// What stands beside the analysis board: the chances, the best turns, and the turns so far.
/** @import { Analysis } from '../types.js' */
/** @import { Node } from './tree.js' */
import { html, refill } from '../dom.js';
import { t } from '../site.js';

export class Panel {
  bar = html('div', { className: 'balance' });
  status = html('p', { className: 'status', role: 'status' });
  best = html('div', { className: 'best', role: 'group', ariaLabel: t('analysis.best') });
  turns = html('div', { className: 'turns', role: 'group', ariaLabel: t('page.moves') });
  #words = '';
  #remark = '';

  /** @param {(word: string) => string} spell */
  constructor(spell) {
    this.spell = spell;
  }

  /** The nearer side is on the left. @param {Analysis} analysis @param {number} bottom */
  drawBar({ state: { players, figures, mover, note }, chance }, bottom) {
    const sure = chance === 0 || chance === 1, first = sure ? 100 * chance : Math.min(Math.max(Math.round(100 * chance), 1), 99);
    const shares = [first, 100 - first], seats = [bottom, 1 - bottom];
    const ink = (/** @type {number} */ seat) => players[seat]?.shirt.line ?? '';
    this.bar.replaceChildren(...seats.map(seat => {
      const side = html('div', { className: seat === mover ? 'awaited' : '' },
        html('i', {}, String(figures[seat] ?? '')), html('bdi', {}, players[seat]?.name ?? ''), html('b', {}, `${shares[seat] ?? 0}%`));
      side.style.setProperty('--ink', ink(seat));
      return side;
    }));
    this.bar.style.cssText = `--near: ${ink(bottom)}; --far: ${ink(1 - bottom)}; --share: ${shares[bottom] ?? 0}%`;
    this.#words = note || t('analysis.to-move', { Name: players[mover]?.name ?? '' });
    this.say(this.#remark);
  }

  /** The board's remark takes the place of whose move it is. @param {string} remark */
  say(remark) {
    const words = (this.#remark = remark) || this.#words;
    if (this.status.textContent !== words) this.status.textContent = words;
  }

  /** @param {Analysis} analysis @param {(moves: string[]) => void} play */
  drawBest({ best }, play) {
    refill(this.best, best.map(({ line: [turn = [], ...rest], worth }, i) => {
      const choice = html('button', { onclick: () => play(turn) }, html('span', {}, this.spell(turn.join(''))), html('b', {}, worth),
        html('small', {}, rest.map(moves => this.spell(moves.join(''))).join(' ')));
      choice.dataset.name = String(i);
      return choice;
    }));
  }

  /** A branch stands in brackets, after the turn whose place it takes.
   * @param {Node} root @param {Node} shown @param {(node: Node) => void} visit */
  drawTurns(root, shown, visit) {
    /** @param {Node} node */
    const chip = node => html('button',
      { onclick: () => visit(node), ariaCurrent: String(node === shown), className: node.fork ? 'side' : '' },
      html('small', {}, `${node.turn} `), this.spell(node.word));
    /** @param {Node} from @returns {HTMLElement[]} */
    const after = ({ children: [main, ...branches] }) => main ? [chip(main), ...branches.flatMap(bracketed), ...after(main)] : [];
    /** @param {Node} branch */
    const bracketed = branch => [html('span', {}, '('), chip(branch), ...after(branch), html('span', {}, ')')];
    const chips = after(root);
    refill(this.turns, chips.length ? chips : [html('small', {}, t('analysis.empty'))]);
    this.turns.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest', inline: 'center' });
  }
}

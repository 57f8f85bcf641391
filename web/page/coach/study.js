// Where the analysis board stands: in its tree, in a turn under way, and in the search.
/** @import { Act, Analysis } from '../types.js' */
/** @import { Node } from './tree.js' */
import { analyse } from './ask.js';
import { readTree, writeTree } from './tree.js';

/** In milliseconds: someone who steps on within this asks for no deeper search. */
const lingering = 150;

/** @typedef {{changed(moved: boolean): void, failed(error: unknown): void}} Listener */

export class Study {
  /** The steps of a turn under way, as far as they have been answered. */
  begun = '';
  /** Moves that the board shows, and that wait for their answer. @type {Act[]} */
  pending = [];
  /** The latest, of the node and what is begun. @type {Analysis | undefined} */
  analysis;
  searching = false;
  /** The node that is wanted. It is ahead of the one that is shown while its position is on its way. @type {Node} */
  target;
  #depth = 0;
  #asking = false;
  #deepening = false;

  /** @param {string} address @param {Listener} listener @param {AbortSignal} ended */
  constructor(address, listener, ended) {
    const { analysis = '', turns = '', at, side, ...options } = Object.fromEntries(new URLSearchParams(address));
    this.game = analysis;
    this.options = options;
    this.bottom = Number(side === '1');
    this.root = readTree(turns);
    /** @type {Node} */
    this.node = this.target = this.root.all.slice(0, Number(at ?? Infinity) + 1).at(-1) ?? this.root;
    this.listener = listener;
    this.ended = ended;
    void this.#catchUp();
  }

  get address() {
    const place = { turns: writeTree(this.root), at: String(this.root.all.indexOf(this.node)), ...this.bottom ? { side: '1' } : {} };
    return new URLSearchParams({ analysis: this.game, ...this.options, ...place }).toString();
  }

  /** @param {Node} node */
  visit(node) {
    [this.target, this.pending] = [node, []];
    if (node === this.node && this.begun) this.#depth = 0;
    void this.#catchUp();
  }

  /** @param {Act['do']} what @param {string} move */
  act(what, move) {
    if (this.target !== this.node || !this.#depth) return;
    this.pending.push({ key: '', run: '', do: what, version: 0, move });
    this.listener.changed(false);
    void this.#catchUp();
  }

  /** @param {Node} node @param {string} begun @param {number} depth */
  #ask(node, begun, depth) {
    return analyse({ game: this.game, options: this.options, turns: begun ? [...node.words, begun] : node.words, depth });
  }

  /** Asks for one position at a time, so that quick taps skip those in between. */
  async #catchUp() {
    if (this.#asking) return;
    this.#asking = true;
    while (!this.ended.aborted && (this.target !== this.node || !this.#depth || this.pending.length)) {
      await (this.pending.length ? this.#play() : this.#arrive(this.target)).catch((/** @type {unknown} */ error) => this.#fail(error));
    }
    this.#asking = false;
    void this.#deepen();
  }

  /** @param {Node} node */
  async #arrive(node) {
    node.known ??= { depth: 1, analysis: await this.#ask(node, '', 1) };
    if (node === this.target) this.#take(node, '', node.known.depth, node.known.analysis);
  }

  async #play() {
    const { node, pending } = this, count = pending.length;
    const begun = pending.reduce((steps, act) => act.do === 'undo' ? steps.slice(0, -1) : steps + act.move, this.begun);
    const analysis = await this.#ask(node, begun, 1);
    if (pending !== this.pending) return; // another position has been chosen
    pending.splice(0, count);
    if (analysis.state.turn === node.turn) return this.#take(node, begun, 1, analysis);
    const child = this.target = node.child(begun);
    child.known ??= { depth: 1, analysis };
    this.#take(child, '', child.known.depth, child.known.analysis);
  }

  /** The board stays as it is. @param {unknown} error */
  #fail(error) {
    [this.target, this.pending] = [this.node, []];
    this.#depth ||= 1;
    this.listener.failed(error);
  }

  /** @param {Node} node @param {string} begun @param {number} depth @param {Analysis} analysis */
  #take(node, begun, depth, analysis) {
    [this.node, this.begun, this.#depth, this.analysis, this.searching] = [node, begun, depth, analysis, analysis.deeper];
    this.listener.changed(true);
  }

  /** One search is under way at most. If it fails, the lines stay as they are. */
  async #deepen() {
    if (this.#deepening) return;
    this.#deepening = true;
    while (this.searching && !this.ended.aborted) {
      const { node, begun, analysis } = this, depth = this.#depth + 1;
      if (depth === 2) await new Promise(resume => setTimeout(resume, lingering));
      if (analysis !== this.analysis) continue;
      const deeper = await this.#ask(node, begun, depth).catch(() => undefined);
      if (deeper && !begun) node.known = { depth, analysis: deeper };
      if (analysis !== this.analysis) continue;
      if (deeper) [this.#depth, this.analysis] = [depth, deeper];
      this.searching = !!deeper?.deeper;
      this.listener.changed(false);
    }
    this.#deepening = false;
  }
}

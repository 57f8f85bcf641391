// The analysis board's turns, with their branches, and how a link holds them.
/** @import { Analysis } from '../types.js' */

/** A position, by the turn that leads to it. Its first child carries the line on, and the others branch off. */
export class Node {
  /** @type {Node[]} */
  children = [];
  /** The deepest analysis so far. @type {{depth: number, analysis: Analysis} | undefined} */
  known;

  /** @param {string} word @param {Node} [parent] */
  constructor(word, parent) {
    this.word = word;
    this.parent = parent;
    /** @type {number} */
    this.turn = parent ? parent.turn + 1 : 0;
  }

  /** The words from the kick-off. @returns {string[]} */
  get words() {
    return this.parent ? [...this.parent.words, this.word] : [];
  }

  /** Where its branch leaves another line, or nothing on the main line. @returns {Node | undefined} */
  get fork() {
    return this.parent && (this.parent.children[0] === this ? this.parent.fork : this.parent);
  }

  /** @param {string} word */
  child(word) {
    const child = this.children.find(known => known.word === word) ?? new Node(word, this);
    if (!this.children.includes(child)) this.children.push(child);
    return child;
  }

  /** It and all below it, each line to its end before the next. @returns {Node[]} */
  get all() {
    return [this, ...this.children.flatMap(child => child.all)];
  }
}

/** A link holds no more turns than this, in all its branches. */
const mostTurns = 1000;

/** Turns have dots between them, and -N goes N turns back for a branch. @param {string} text */
export function readTree(text) {
  const root = new Node('');
  let node = root;
  for (const word of text.toLowerCase().split(/[\s.,]+/).filter(Boolean).slice(0, mostTurns)) {
    if (!/^-\d+$/.test(word)) node = node.child(word);
    else for (let back = -Number(word); back > 0 && node.parent; back--) node = node.parent;
  }
  return root;
}

/** @param {Node} root */
export const writeTree = root => root.all.slice(1).flatMap((node, i, all) => {
  const back = (all[i - 1]?.turn ?? 0) + 1 - node.turn;
  return back ? [`-${back}`, node.word] : [node.word];
}).join('.');

// Stands in for the server's socket, with the same messages. A change is saved before it is told.
/** @import { Hello, Message, Request, Result } from '../types.js' */
import { recallShared } from '../memory.js';
import { held, hold, pass, passed } from '../shelf.js';
import { t } from '../site.js';
import { exclusively, stop } from './engine.js';

export class LocalSocket {
  /** @type {(() => void) | null} */
  onopen = null;
  /** @type {(() => void) | null} */
  onclose = null;
  /** @type {((event: {data: string}) => void) | null} */
  onmessage = null;
  /** @type {Hello | undefined} */
  #hello;
  #life = new AbortController();
  #seen = 0;
  #thinking = 0;
  #reviewing = false;

  constructor() {
    setTimeout(() => this.onopen?.());
    addEventListener('storage', ({ key }) => this.#follow(key), { signal: this.#life.signal });
  }

  /** @param {string} text */
  send(text) {
    /** @type {unknown} */
    const message = JSON.parse(text);
    if (this.#hello) return this.#ask(/** @type {Request} */ (message));
    this.#hello = /** @type {Hello} */ (message);
    this.#ask({ do: 'resume' });
  }

  close() {
    this.#life.abort();
    clearTimeout(this.#thinking);
    if (this.#reviewing) stop();
  }

  /** Where it is saved. */
  get #name() {
    const { match, learn, mistakes, game = '' } = this.#hello ?? {};
    if (mistakes) return 'puzzles:mistakes';
    return match ? 'held:' + match : `${learn ? 'lessons' : 'puzzles'}:${game}`;
  }

  #read = () => this.#hello?.match ? held(this.#hello.match)?.saved : recallShared(this.#name);

  /** Another tab has moved in the match, or let go of it. @param {string | null} name */
  #follow(name) {
    if (this.#hello?.match && (name ?? this.#name) === this.#name) this.#ask({ do: 'resume' });
  }

  /** @param {Request} request */
  #ask(request) {
    const hello = this.#hello ?? {};
    exclusively(async call => {
      for (let saved = this.#read(); !this.#life.signal.aborted; saved = this.#read()) {
        if (saved === undefined) return this.onclose?.(); // the server has it now
        this.#reviewing = request.do === 'review';
        const source = held(hello.mistakes)?.saved;
        if (hello.mistakes && !source) return this.onclose?.();
        const result = await call({ hello, request, saved, source, seen: this.#seen, passed: passed(hello.game ?? '') });
        this.#reviewing = false;
        if (saved === this.#read()) return this.#take(result); // or else another tab was quicker
      }
    }).catch(() => this.#tell({ problem: { code: 'failed', text: t('offline.failed') }, final: true }));
  }

  /** @param {Result} result */
  #take({ message, saved, shelved, passed, think }) {
    if (shelved) hold(shelved, saved);
    else if (saved) localStorage.setItem(this.#name, saved);
    if (passed && message.state) pass(message.state.game, passed);
    if (message.state) clearTimeout(this.#thinking);
    if (think !== undefined && !this.#life.signal.aborted) this.#thinking = setTimeout(() => this.#ask({ do: 'think' }), think);
    this.#tell({ ...message, final: !!message.problem && !this.#seen && !message.state });
    this.#seen = message.state ? Math.max(message.state.version, 1) : this.#seen;
  }

  /** @param {Message} message */
  #tell(message) {
    this.onmessage?.({ data: JSON.stringify(message) });
  }
}

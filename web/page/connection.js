// The line to the server. Moves and a resignation wait in an outbox until they are answered, so a break loses none.
// Each move names the version that it was made on, so a repeat doubles none.
/** @import { Act, Hello, Message, Problem, Request, Socket, State } from './types.js' */
import { forget, randomKey, recallList, remember } from './memory.js';

// In milliseconds: how long the server may be silent at all, and while it owes an answer to a move.
const silence = 40_000, patience = 5000;

/** @typedef {{changed(state?: State): void, refused(problem: Problem, final: boolean): void}} Listener */

/** Lines whose match has left the screen with an outbox still to deliver, by the outbox's name. @type {Map<string, AbortController>} */
const delivering = new Map();

export class Connection {
  online = false;
  /** The other end is this device's own module, which no network can cut off. */
  local = false;
  /** @type {Socket | undefined} */
  #socket;
  /** @type {Map<string, (reply: Message) => void>} */
  #asked = new Map();
  #life = new AbortController();
  #version = 0;
  #failures = 0;
  #timer = 0;
  #left = false;
  /** Names the copy of a match's outbox that outlives the tab. It is by seat, since another tab may hold the other one. */
  #copy = '';

  /** @param {Hello} hello @param {Listener} listener @param {AbortSignal} ended
   * @param {() => Socket | undefined} [onDevice] gives a stand-in for the server, for as long as there is one */
  constructor(hello, listener, ended, onDevice) {
    this.hello = hello;
    this.listener = listener;
    this.onDevice = onDevice;
    const practice = hello.learn ? 'learn' : hello.mistakes ?? 'puzzle';
    this.name = 'outbox:' + (hello.match ?? `${practice} ${hello.game ?? ''}${onDevice ? ' offline' : ''}`);
    delivering.get(this.name)?.abort();
    this.outbox = /** @type {Act[]} */ (recallList(this.name));
    const wake = () => {
      if (!document.hidden) this.#open(); // after a sleep the old socket may only look alive
    };
    const { signal } = this.#life;
    addEventListener('online', wake, { signal });
    addEventListener('offline', () => this.local || this.#retry(), { signal });
    document.addEventListener('visibilitychange', () => this.local || wake(), { signal });
    signal.addEventListener('abort', () => this.#close());
    ended.addEventListener('abort', () => this.#leave());
    this.#open();
  }

  /** A match's clock runs on, so its line stays until the outbox is delivered. Only a refusal is still told. */
  #leave() {
    if (!this.hello.match || !this.outbox.length || this.#life.signal.aborted) return this.#life.abort();
    this.#left = true;
    this.#dropQuestions();
    delivering.set(this.name, this.#life);
    this.#life.signal.addEventListener('abort', () => delivering.delete(this.name));
  }

  /** @param {Act['do']} what @param {string} move */
  act(what, move) {
    const last = this.outbox.at(-1);
    const version = last ? last.version + Number(last.do !== 'aim') : this.#version;
    const run = last && what !== 'resign' ? last.run : randomKey(); // a resignation stands even if the moves before it are refused
    const act = { key: randomKey(), run, do: what, version, move };
    this.#keep([...this.outbox, act]);
    if (this.online) this.#send(act);
    if (this.online && !last) this.#watch();
    this.listener.changed();
  }

  get resigning() {
    return this.outbox.some(act => act.do === 'resign');
  }

  /** Makes a request that is not kept. If the line fails, its reply has no key.
   * @param {string} what @param {Request} more @returns {Promise<Message>} */
  ask(what, more = {}) {
    if (!this.online) return Promise.resolve({});
    const key = randomKey();
    this.#send({ key, do: what, version: this.#version, ...more });
    return new Promise(resolve => this.#asked.set(key, resolve));
  }

  /** @param {Act[]} acts */
  #keep(acts) {
    this.outbox = acts;
    remember(this.name, JSON.stringify(acts), 'tab');
    if (this.#copy && acts.length) remember(this.#copy, JSON.stringify(acts));
    else if (this.#copy) forget(this.#copy);
  }

  /** @param {object} message */
  #send(message) {
    this.#socket?.send(JSON.stringify(message));
  }

  #close() {
    clearTimeout(this.#timer);
    if (this.#socket) this.#socket.onclose = this.#socket.onmessage = this.#socket.onopen = null;
    this.#socket?.close();
    this.online = false;
    this.#dropQuestions();
  }

  #dropQuestions() {
    for (const resolve of this.#asked.values()) resolve({});
    this.#asked.clear();
  }

  #open() {
    this.#close();
    const standIn = this.onDevice?.();
    this.local = !!standIn;
    this.#socket = standIn ?? /** @type {Socket} */ (new WebSocket(new URL('play/live', location.href).href.replace(/^http/, 'ws')));
    this.#socket.onopen = () => this.#send(this.hello);
    this.#socket.onclose = () => this.#retry();
    this.#socket.onmessage = event => {
      /** @type {unknown} */
      const message = JSON.parse(event.data);
      this.#receive(/** @type {Message} */ (message));
    };
    if (!this.local) this.#timer = setTimeout(() => this.#retry(), 2 * patience);
  }

  #retry() {
    this.#close();
    this.#timer = setTimeout(() => this.#open(), Math.min(250 * 2 ** this.#failures++, 4000) * (0.5 + Math.random()));
    if (!this.#left) this.listener.changed();
  }

  #watch() {
    clearTimeout(this.#timer);
    if (!this.local) this.#timer = setTimeout(() => this.#retry(), this.outbox.length ? patience : silence);
  }

  /** Whether the server could not be reached at the last try. */
  get troubled() {
    return !this.online && this.#failures > 0;
  }

  /** @param {Message} message */
  #receive(message) {
    const { state, key = '', problem, final = false } = message;
    if (state) this.#version = state.version;
    if (state && !this.online) this.#resume(state);
    const act = this.outbox.find(waiting => waiting.key === key);
    if (act) this.#keep(this.outbox.filter(other => problem ? other.run !== act.run : other !== act));
    if (act && !problem) this.#failures = 0;
    const overtaken = act?.repeated && problem?.code === (act.do === 'resign' ? 'over' : 'stale');
    const news = act ? !overtaken : !key || this.#asked.has(key);
    this.#asked.get(key)?.(message);
    this.#asked.delete(key);
    if (!state && !key && !problem) this.#send({});
    if (final || this.#left && !this.outbox.length) this.#life.abort();
    else this.#watch();
    if (problem && news) this.listener.refused(problem, final && !this.#left);
    if (!final && !this.#left && (state ?? act)) this.listener.changed(state);
  }

  /** Drops what got through before the break, and sends the rest again. @param {State} state */
  #resume(state) {
    if (this.hello.match) this.#copy = `${this.name} ${state.players.map(player => Number(player.own)).join('')}`;
    if (this.#copy && !this.outbox.length) this.outbox = /** @type {Act[]} */ (recallList(this.#copy, 'browser'));
    const keyless = (/** @type {Act} */ act) => act.do === 'undo' || !!this.hello.puzzle && act.do === 'play';
    const through = this.outbox.findLastIndex(act => state.played.includes(act.key) || keyless(act) && act.version + 1 === state.version);
    this.#keep(this.outbox.slice(through + 1).map(act => ({ ...act, repeated: true })));
    this.online = true;
    if (!this.outbox.length) this.#failures = 0;
    for (const act of this.outbox) this.#send(act);
  }
}

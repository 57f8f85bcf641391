// The connection's state machine, against a socket and a clock that the test works by hand. Run it with: node --test web/test/*.mjs
import assert from 'node:assert/strict';
import { afterEach, beforeEach, mock, test } from 'node:test';
import { Connection } from '../page/connection.js';
import { forgetAll } from '../page/memory.js';

let sockets, window, visit, refusals, states;

class Socket {
  sent = [];
  closed = false;
  constructor() { sockets.push(this); }
  send(data) { this.sent.push(JSON.parse(data)); }
  close() { this.closed = true; }
  say(message) { this.onmessage?.({ data: JSON.stringify(message) }); }
  get requests() { return this.sent.slice(1).map(request => `${request.do} ${request.move ?? ''}@${request.version}`); }
  answer(n, more = {}) { this.say({ key: this.sent[n].key, ...more }); }
}

const storage = () => {
  const items = new Map();
  return {
    getItem: name => items.get(name) ?? null, setItem: (name, value) => items.set(name, value),
    removeItem: name => items.delete(name), clear: () => items.clear(),
  };
};

beforeEach(() => {
  [sockets, refusals, states, window, visit] = [[], [], [], new EventTarget(), new AbortController()];
  Object.assign(globalThis, {
    WebSocket: Socket, location: { href: 'https://example.test/' }, document: new EventTarget(),
    addEventListener: window.addEventListener.bind(window),
  });
  for (const name of ['sessionStorage', 'localStorage']) Object.defineProperty(globalThis, name, { value: storage(), configurable: true });
  forgetAll();
  mock.timers.enable({ apis: ['setTimeout'] });
  mock.method(Math, 'random', () => 0.5);
});

afterEach(() => {
  visit.abort();
  window.dispatchEvent(new Event('online')); // a line with an outbox outlives its visit
  for (const socket of sockets) socket.say({ final: true });
  mock.reset();
});

const state = (version, played = '', seat = 0) => ({ version, played, players: [{ own: seat === 0 }, { own: seat === 1 }] });

const connect = (hello = { match: 'm' }) => new Connection(hello, {
  changed: news => news && states.push(news.version),
  refused: ({ code }, final) => refusals.push(final ? code + ' for good' : code),
}, visit.signal);

/** The server takes up the latest socket. */
function greet(first) {
  const socket = sockets.at(-1);
  socket.onopen();
  socket.say({ state: first });
  return socket;
}

function reconnect(first) {
  window.dispatchEvent(new Event('online'));
  return greet(first);
}

test('it says hello, and is online with the first state', () => {
  const line = connect({ match: 'm', pass: 'p' });
  assert.deepEqual([line.online, line.troubled], [false, false]);
  assert.deepEqual(greet(state(3)).sent, [{ match: 'm', pass: 'p' }]);
  assert.deepEqual([line.online, states], [true, [3]]);
});

test('quick moves count the version up in one run, and an aim does not', () => {
  const line = connect(), socket = greet(state(3));
  for (const [what, move] of [['aim', 'a'], ['play', 'b'], ['undo', '']]) line.act(what, move);
  assert.deepEqual(socket.requests, ['aim a@3', 'play b@3', 'undo @4']);
  assert.equal(new Set(line.outbox.map(act => act.run)).size, 1);
  socket.answer(1);
  assert.deepEqual(line.outbox.map(act => act.do), ['play', 'undo']);
});

test('after a break only what did not get through is sent again', () => {
  const line = connect(), first = greet(state(0));
  line.act('play', 'a');
  line.act('play', 'b');
  first.onclose();
  line.act('play', 'c');
  assert.equal(line.troubled, true);
  const second = reconnect(state(1, first.sent[1].key));
  assert.deepEqual(second.requests, ['play b@1', 'play c@2']);
  assert.equal(second.sent[1].key, first.sent[2].key);
});

test('an undo that got through is known by the version', () => {
  const line = connect();
  greet(state(4));
  line.act('undo', '');
  assert.deepEqual([reconnect(state(5)).requests, line.outbox], [[], []]);
});

test('a reload keeps the outbox, for its own match only', () => {
  const line = connect();
  greet(state(2));
  line.act('play', 'a');
  visit.abort();
  visit = new AbortController();
  assert.deepEqual(connect({ match: 'other' }).outbox, []);
  connect();
  assert.deepEqual(greet(state(2)).requests, ['play a@2']);
});

test('a move outlives its tab, for its own seat only, until it is answered', () => {
  const openTab = first => {
    globalThis.sessionStorage.clear();
    connect();
    return greet(first);
  };
  const line = connect();
  greet(state(2)).onclose();
  line.act('play', 'a');
  assert.deepEqual(openTab(state(2, '', 1)).requests, []);
  const later = openTab(state(2));
  assert.deepEqual(later.requests, ['play a@2']);
  later.answer(1);
  assert.deepEqual(openTab(state(3)).requests, []);
});

test('a puzzle move stays in its tab, since the next tab may show another puzzle', () => {
  const line = connect({ puzzle: true });
  greet(state(0)).onclose();
  line.act('play', 'a');
  globalThis.sessionStorage.clear();
  connect({ puzzle: true });
  assert.deepEqual(greet(state(0)).requests, []);
});

test('a refusal drops its run, and is told once', () => {
  const line = connect(), socket = greet(state(0));
  line.act('play', 'a');
  line.act('play', 'b');
  socket.answer(1, { problem: { code: 'illegal-step' } });
  socket.answer(2, { problem: { code: 'stale' } });
  assert.deepEqual([line.outbox, refusals], [[], ['illegal-step']]);
});

test('a resignation made offline is sent, and outlives a refused move before it', () => {
  const line = connect();
  greet(state(0)).onclose();
  line.act('play', 'a');
  line.act('resign', '');
  const socket = reconnect(state(7));
  assert.notEqual(socket.sent[1].run, socket.sent[2].run);
  socket.answer(1, { problem: { code: 'stale' } });
  assert.equal(line.resigning, true);
  socket.answer(2, { state: state(8) });
  assert.deepEqual([line.resigning, refusals], [false, []]);
});

test('a resignation that had got through is no complaint the second time', () => {
  const line = connect();
  greet(state(0));
  line.act('resign', '');
  reconnect(state(1)).answer(1, { problem: { code: 'over' } });
  assert.deepEqual([line.outbox, refusals], [[], []]);
});

test('a question gets its reply, or one without a key if the line fails', async () => {
  const line = connect();
  assert.deepEqual(await line.ask('draw'), {});
  const socket = greet(state(0)), answered = line.ask('hint'), lost = line.ask('review');
  socket.answer(1, { hint: 'h' });
  socket.onclose();
  assert.deepEqual([(await answered).hint, await lost], ['h', {}]);
  assert.deepEqual(reconnect(state(0)).requests, []);
});

test('it waits longer after each failure, up to 4 s', () => {
  connect();
  for (const pause of [250, 500, 1000, 2000, 4000, 4000]) {
    const tries = sockets.length;
    sockets.at(-1).onclose();
    mock.timers.tick(pause - 1);
    assert.equal(sockets.length, tries);
    mock.timers.tick(1);
    assert.equal(sockets.length, tries + 1);
  }
});

test('a silent line is given up: after 5 s if a move waits, and else after 40 s', () => {
  const line = connect(), idle = greet(state(0));
  mock.timers.tick(39_999);
  idle.say({});
  assert.deepEqual(idle.sent.at(-1), {});
  mock.timers.tick(39_999);
  assert.equal(idle.closed, false);
  mock.timers.tick(1);
  assert.equal(idle.closed, true);
  const busy = reconnect(state(0));
  line.act('play', 'a');
  mock.timers.tick(5000);
  assert.deepEqual([busy.closed, line.outbox.length], [true, 1]);
});

test('after a final refusal nothing connects again, not even waking up', () => {
  connect();
  sockets[0].say({ problem: { code: 'bad-pass' }, final: true });
  mock.timers.tick(60_000);
  globalThis.document.dispatchEvent(new Event('visibilitychange'));
  window.dispatchEvent(new Event('offline'));
  mock.timers.tick(60_000);
  assert.deepEqual([sockets.length, refusals], [1, ['bad-pass for good']]);
});

test('leaving the match closes the line for good', () => {
  connect();
  greet(state(0));
  visit.abort();
  window.dispatchEvent(new Event('online'));
  mock.timers.tick(60_000);
  assert.deepEqual(sockets.map(socket => socket.closed), [true]);
});

test('a move is delivered after its match has left the screen, and then the line closes', () => {
  const line = connect();
  greet(state(0)).onclose();
  line.act('play', 'a');
  visit.abort();
  const socket = reconnect(state(0));
  assert.deepEqual([socket.requests, socket.closed], [['play a@0'], false]);
  socket.answer(1, { state: state(1) });
  assert.deepEqual([line.outbox, socket.closed, states], [[], true, [0]]);
});

test('coming back to the match takes its delivery over', () => {
  const line = connect(), first = greet(state(0));
  line.act('play', 'a');
  visit.abort();
  visit = new AbortController();
  connect();
  assert.deepEqual([first.closed, reconnect(state(0)).requests, sockets.length], [true, ['play a@0'], 3]);
});

test('a match that was left gets no reply, and its refusal does not end the next screen', async () => {
  const line = connect(), socket = greet(state(0)), asked = line.ask('rematch');
  line.act('play', 'a');
  visit.abort();
  socket.answer(1, { seat: 's' });
  socket.say({ problem: { code: 'bad-pass' }, final: true });
  assert.deepEqual([await asked, refusals, socket.closed], [{}, ['bad-pass'], true]);
});

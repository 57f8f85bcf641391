// The service worker's part in pushes, for the events that a browser under test cannot be made to send.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';

const scope = 'https://example.test/games/';

/** Runs the script for one event, with pages open at some addresses, and returns what it has done. */
async function handle(type, event, addresses = []) {
  const done = [], listeners = {};
  const note = deed => async (...details) => done.push([deed, ...details]);
  const self = {
    addEventListener: (name, listener) => listeners[name] = listener,
    registration: { scope, pushManager: { subscribe: async options => ({ endpoint: 'made with ' + options }) } },
    clients: { matchAll: async () => addresses.map(url => ({ url, focus: () => note('focus')(url) })), openWindow: note('open') },
  };
  const fetch = (address, { body }) => note('post')(address, JSON.parse(body));
  runInNewContext(readFileSync(new URL('../page/service/push.js', import.meta.url), 'utf8'), { self, fetch, URL });
  await new Promise(waitUntil => listeners[type]({ ...event, waitUntil }));
  return done;
}

const tap = { notification: { tag: 'abc', close() {} } };
const elsewhere = [scope, scope + '?match=abcd', 'https://example.test/?match=abc'];

test('a tap focuses the page that shows its match', async () => {
  const own = scope + '?match=abc&event=t-1';
  assert.deepEqual(await handle('notificationclick', tap, [...elsewhere, own]), [['focus', own]]);
});

test('a tap opens its match under the scope if no page shows it', async () => {
  assert.deepEqual(await handle('notificationclick', tap, elsewhere), [['open', scope + '?match=abc']]);
});

test('a replaced subscription is reported with the one before it', async () => {
  const former = { endpoint: 'old', options: 'the old key' };
  const report = endpoint => [['post', 'play/renew-subscription', { former, subscription: { endpoint } }]];
  const change = event => handle('pushsubscriptionchange', event);
  assert.deepEqual(await change({ oldSubscription: former, newSubscription: { endpoint: 'new' } }), report('new'));
  assert.deepEqual(await change({ oldSubscription: former }), report('made with the old key'));
  assert.deepEqual(await change({}), []);
});

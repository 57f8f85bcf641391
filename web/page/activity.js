// Signs in when the page runs inside Discord. It says what Discord's own SDK would.
import { button, byId, html } from './dom.js';
import { messageOf, post, site, t } from './site.js';

const handshake = 0, frame = 1, close = 2;
const query = new URLSearchParams(location.search);
const discord = /^https:\/\/((ptb|canary)\.)?discord(app)?\.com$/;
// In milliseconds: how long a step of signing in may take, and one that may wait for the user's consent.
const patience = 15_000, consent = 60_000;

export const inDiscord = query.has('frame_id');
export const instance = query.get('instance_id') ?? '';

/** @typedef {{evt?: string | null, nonce?: string | null, message?: string, data?: {code?: string, message?: string}}} Said */

/** A popped-out Activity is heard by the window that opened it. @param {[number, object]} message */
function tell(message) {
  const opener = /** @type {{opener: Window | null}} */ (window.parent).opener;
  (opener ?? window.parent).postMessage(message, document.referrer || '*');
}

/** @param {(said: Said, op: number) => void} listener @param {AbortSignal} [signal] */
function listen(listener, signal) {
  addEventListener('message', (/** @type {MessageEvent<[number, Said] | null>} */ { origin, data }) => {
    const trusted = origin === location.origin || origin === 'null' || discord.test(origin); // the phone apps have no origin
    if (trusted && Array.isArray(data) && (data[0] === frame || data[0] === close)) listener(data[1], data[0]);
  }, { signal });
}

/** @param {(said: Said) => boolean} awaited @returns {Promise<Said>} */
function hear(awaited) {
  const listening = new AbortController();
  return new Promise((resolve, reject) => listen((said, op) => {
    if (op !== close && !awaited(said)) return;
    listening.abort();
    if (op === close || said.evt === 'ERROR') reject(new Error(said.data?.message ?? said.message));
    else resolve(said);
  }, listening.signal));
}

/** @param {string} cmd @param {object} [args] @param {{evt?: string}} more */
export function command(cmd, args, more = {}) {
  const nonce = crypto.randomUUID();
  tell([frame, { cmd, args, ...more, nonce }]);
  return hear(said => said.nonce === nonce);
}

/** @template T @param {number} limit @param {Promise<T>} promise @returns {Promise<T>} */
export const within = (limit, promise) => new Promise((resolve, reject) => {
  const timer = setTimeout(() => reject(new Error(t('together.no-answer'))), limit);
  promise.finally(() => clearTimeout(timer)).then(resolve, reject);
});

const participants = 'ACTIVITY_INSTANCE_PARTICIPANTS_UPDATE';

/** @param {() => void} listener */
export const onComingAndGoing = listener => listen(said => said.evt === participants && listener());

/** Discord's dialog is for servers, and for members who may invite. Anyone else can send a link. */
export const invite = () => command('OPEN_INVITE_DIALOG').catch(() => command('SHARE_LINK', { message: t('together.come') }));

/** READY comes once, maybe after a try has given up. */
let ready = false;
if (inDiscord) listen(said => { ready ||= said.evt === 'READY'; });

async function authorize() {
  const client_id = site.setup.application;
  const takesVersion = query.get('platform') === 'desktop' || parseInt(query.get('mobile_app_version') ?? '') >= 250;
  if (!ready) {
    tell([handshake, { v: 1, encoding: 'json', client_id, frame_id: query.get('frame_id'), ...takesVersion && { sdk_version: '2.5.0' } }]);
    await within(patience, hear(said => said.evt === 'READY'));
  }
  const granted = await within(consent,
    command('AUTHORIZE', { client_id, response_type: 'code', state: '', prompt: 'none', scope: ['identify'] }));
  const user = await within(patience, post('sign-in', { code: granted.data?.code, instance }));
  site.signedIn = user.pass;
  // The page can play without these, so it does not wait.
  command('AUTHENTICATE', { access_token: user.accessToken })
    .then(() => command('SUBSCRIBE', undefined, { evt: participants })).catch(() => null);
  return user.match;
}

/** Returns the match whose board has opened the Activity, if one has. It tries again in place, since a reload may never get READY. */
export async function signIn() {
  const say = (/** @type {(Node | string)[]} */ ...parts) =>
    byId('main').replaceChildren(html('p', { className: 'dead-end', role: 'status' }, ...parts));
  for (;;) {
    say(t('together.signing-in'));
    try {
      return await authorize();
    } catch (cause) {
      await new Promise(again =>
        say(`${t('page.not-signed-in')} (${messageOf(cause)})`, button(t('learn.retry'), () => again(true), 'primary')));
    }
  }
}

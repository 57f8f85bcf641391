// Signs in when the page runs inside Discord. It says what Discord's own SDK would.
import { messageOf, post, site, t } from './site.js';

const handshake = 0, frame = 1, close = 2;
const query = new URLSearchParams(location.search);
const discord = /^https:\/\/((ptb|canary)\.)?discord(app)?\.com$/;

export const inDiscord = query.has('frame_id');

/** @typedef {{evt?: string | null, nonce?: string | null, message?: string, data?: {code?: string, message?: string}}} Said */

/** A popped-out Activity is heard by the window that opened it. @param {[number, object]} message */
function tell(message) {
  const opener = /** @type {{opener: Window | null}} */ (window.parent).opener;
  (opener ?? window.parent).postMessage(message, document.referrer || '*');
}

/** @param {(said: Said) => boolean} awaited @returns {Promise<Said>} */
function hear(awaited) {
  const listening = new AbortController();
  return new Promise((resolve, reject) => {
    addEventListener('message', (/** @type {MessageEvent<[number, Said] | null>} */ { origin, data }) => {
      const trusted = origin === location.origin || origin === 'null' || discord.test(origin); // the phone apps have no origin
      if (!trusted || !Array.isArray(data) || data[0] !== close && !awaited(data[1])) return;
      listening.abort();
      if (data[0] === close || data[1].evt === 'ERROR') reject(new Error(data[1].data?.message ?? data[1].message));
      else resolve(data[1]);
    }, { signal: listening.signal });
  });
}

/** @param {string} cmd @param {object} args */
function command(cmd, args) {
  const nonce = crypto.randomUUID();
  tell([frame, { cmd, args, nonce }]);
  return hear(said => said.nonce === nonce);
}

/** Returns the match whose board has opened the Activity, if one has. */
export const signIn = () => authorize().catch((/** @type {unknown} */ cause) => {
  throw new Error(`${t('page.not-signed-in')} (${messageOf(cause)})`, { cause });
});

async function authorize() {
  const client_id = site.setup.application;
  const takesVersion = query.get('platform') === 'desktop' || parseInt(query.get('mobile_app_version') ?? '') >= 250;
  tell([handshake, { v: 1, encoding: 'json', client_id, frame_id: query.get('frame_id'), ...takesVersion && { sdk_version: '2.5.0' } }]);
  await hear(said => said.evt === 'READY');
  const granted = await command('AUTHORIZE', { client_id, response_type: 'code', state: '', prompt: 'none', scope: ['identify'] });
  const user = await post('sign-in', { code: granted.data?.code, instance: query.get('instance_id') ?? '' });
  await command('AUTHENTICATE', { access_token: user.accessToken });
  site.signedIn = user.pass;
  return user.match;
}

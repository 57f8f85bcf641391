// Has the browser keep the page, and replaces a page that the server has left behind.
/** @import { TrustedTypes } from './types.js' */
import { inDiscord } from './activity.js';
import { lasts, recall, remember } from './memory.js';

/** Whether this browser may keep the page, and play with no server. */
export const keeps = !inDiscord && 'serviceWorker' in navigator && 'caches' in self && lasts();

const release = new URL('.', import.meta.url).pathname.split('/').at(-2);

/** The content policy wants a script's address vouched for. Only the page's own come here. */
const { trustedTypes } = /** @type {{trustedTypes?: TrustedTypes}} */ (self);
const policy = trustedTypes?.createPolicy('own', { createScriptURL: address => address });

/** @param {string} address */
export const ownScript = address => policy?.createScriptURL(address) ?? address;

/** Resolves once all is kept. It waits until the page itself has loaded. */
async function register() {
  if (document.readyState !== 'complete') await new Promise(loaded => addEventListener('load', loaded));
  await navigator.serviceWorker.register(ownScript('sw.js')).catch((/** @type {unknown} */ error) => {
    if (!navigator.serviceWorker.controller) throw error; // with no network, the one that is there will do
  });
  const ready = await navigator.serviceWorker.ready;
  if (!navigator.serviceWorker.controller) ready.active?.postMessage('claim');
  return ready;
}

export const registration = keeps ? register().catch(() => undefined) : Promise.resolve(undefined);

/** An outbox and a pass outlive the reload. It is tried once for each release, in case the old page comes back.
 * @param {string | undefined} servers the server's release */
export function renewIfOutdated(servers) {
  if (!servers || servers === release || inDiscord || !lasts() || recall('renewed') === servers) return;
  if (document.querySelector('dialog[open]')) return; // the next answer asks again
  remember('renewed', servers, 'tab');
  location.reload();
}

if (keeps) navigator.serviceWorker.addEventListener('controllerchange', () => remember('renewed', '', 'tab'));

/** Whether the page and its module are kept. */
export const isKept = async () =>
  keeps && !!navigator.serviceWorker.controller &&
  !!await caches.match(new URL('index.html', import.meta.url), { ignoreVary: true }).catch(() => undefined);

/** The browser's offer to install the page, until it is used. @type {{offer?: Event & {prompt?(): Promise<unknown>}}} */
export const installing = {};

addEventListener('beforeinstallprompt', event => installing.offer = event);

export const installed = matchMedia('(display-mode: standalone)');

/** Fetches weights in the background: those of a name, and the usual ones of a game or of all games.
 * @param {{name?: string, game?: string}} which */
export function stockUp(which) {
  void registration.then(active => active && import('./offline/files.js')).then(files => files?.stockUp(which)).catch(() => null);
}

if (installed.matches) stockUp({});
addEventListener('appinstalled', () => stockUp({}));

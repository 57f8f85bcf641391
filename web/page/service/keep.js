// Keeps the page for when there is no network. It holds only files that are the same for everyone, never an answer of the server's.

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = service.registration;
/** Each release has a cache. The weights have one of their own, which the page fills. */
const releasePrefix = `kickabout ${scope} release `, weightsCache = `kickabout ${scope} weights`;
const home = `page/${release.stamp}/index.html`;

/** In milliseconds: how long a slow network may keep the page from opening. */
const navigationPatience = 3000;

/** Takes a file from another release's cache if it has not changed. @param {Cache} cache @param {string} address */
async function keepFile(cache, address) {
  const response = await caches.match(address, { ignoreVary: true }) ?? await fetch(address);
  // While a release is rolled out, a server of another one may answer.
  if (!response.ok || response.headers.get('Cache-Control') === 'no-store') throw new Error(`${address} is not of this release`);
  await cache.put(address, response);
}

/** The home page comes last, so that it shows that all is there. Whoever had a game's weights gets its new ones. */
async function install() {
  const cache = await caches.open(releasePrefix + release.stamp), weights = await caches.open(weightsCache), held = await weights.keys();
  await Promise.all([
    ...release.files.filter(address => address !== home).map(address => keepFile(cache, address)),
    ...release.weights.filter(({ name }) => held.some(({ url }) => url.endsWith(name))).map(({ address }) => keepFile(weights, address)),
  ]);
  await keepFile(cache, home);
}

/** Leaves the last whole release before this one, for the pages that are still open. */
async function tidy() {
  const others = (await caches.keys()).filter(name => name.startsWith(releasePrefix) && name !== releasePrefix + release.stamp);
  const whole = await Promise.all(others.map(name => caches.match(`page/${name.slice(releasePrefix.length)}/index.html`)));
  const last = others.findLast((_, i) => whole[i]);
  await Promise.all(others.filter(name => name !== last).map(name => caches.delete(name)));
  const weights = await caches.open(weightsCache);
  const outdated = (await weights.keys()).filter(({ url }) => !release.weights.some(({ address }) => url.endsWith(address)));
  await Promise.all(outdated.map(request => weights.delete(request)));
}

/** The server's page comes first, so an old one is never stuck here. @param {Request} request */
async function openHome(request) {
  const fresh = fetch(request);
  /** @type {Promise<undefined>} */
  const late = new Promise(resolve => setTimeout(resolve, navigationPatience));
  const response = await Promise.race([fresh.catch(() => undefined), late]);
  return response && response.status < 500 ? response : await caches.match(home, { ignoreVary: true }) ?? fresh;
}

service.addEventListener('install', event => event.waitUntil(install().then(() => service.skipWaiting())));

service.addEventListener('activate', event => event.waitUntil(tidy().then(() => service.clients.claim())));

// A page that loads just as this starts, or by a forced reload, is left out, and asks to be taken on.
service.addEventListener('message', event => event.waitUntil(service.clients.claim()));

service.addEventListener('fetch', event => {
  const { request } = event, { origin, pathname } = new URL(request.url), address = origin + pathname;
  if (request.method !== 'GET' || !address.startsWith(scope)) return;
  if (request.mode === 'navigate' && address === scope) event.respondWith(openHome(request));
  else if (/^page\/[0-9a-f]{12}\//.test(address.slice(scope.length))) {
    event.respondWith(caches.match(address, { ignoreVary: true }).then(kept => kept ?? fetch(request)));
  }
});

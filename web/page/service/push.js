// Shows the server's pushes, and leads from one to its match.
{
  const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
  const { registration: own } = worker;

  /** It shows every push, since browsers end a subscription that stays silent. @param {PushEvent} event */
  const notify = event => {
    /** @type {unknown} */
    const payload = event.data?.json();
    const { match, title, body, language } = /** @type {import('../server.js').PushPayload} */ (payload);
    const options = { body, lang: language, tag: match, renotify: true, icon: own.scope + 'icon-192.png' };
    return own.showNotification(title, options);
  };

  /** @param {string} match */
  const openMatch = async match => {
    const showsIt = (/** @type {URL} */ url) => url.origin + url.pathname === own.scope && url.searchParams.get('match') === match;
    const pages = await worker.clients.matchAll({ type: 'window', includeUncontrolled: true });
    const focused = await pages.find(page => showsIt(new URL(page.url)))?.focus().catch(() => undefined);
    return focused ?? worker.clients.openWindow(`${own.scope}?match=${encodeURIComponent(match)}`);
  };

  /** If the browser does not say which it has replaced, the page mends that at its next start.
   * @param {PushSubscriptionChangeEvent} event */
  const renew = async ({ oldSubscription: former, newSubscription }) => {
    if (!former) return;
    const subscription = newSubscription ?? await own.pushManager.subscribe(former.options);
    await fetch('play/renew-subscription', { method: 'POST', body: JSON.stringify({ former, subscription }) });
  };

  worker.addEventListener('push', event => event.waitUntil(notify(event)));

  worker.addEventListener('notificationclick', event => {
    event.notification.close();
    event.waitUntil(openMatch(event.notification.tag));
  });

  worker.addEventListener('pushsubscriptionchange', event => event.waitUntil(renew(event)));
}

// The menu's switch for being told of one's move, and what keeps the browser's subscription and the server's alike.
import { inDiscord } from './activity.js';
import { html } from './dom.js';
import { keeps, registration } from './install.js';
import { forget, recallShared, remember } from './memory.js';
import { complain } from './sheet.js';
import { afterSignOut, post, t } from './site.js';
import { toggle } from './you.js';

/** @typedef {(manager: PushManager) => Promise<void>} Change */

/** Under this name the browser keeps whom it has subscribed for. */
const owner = 'push';

const capable = keeps && 'PushManager' in self && 'Notification' in self && 'locks' in navigator;

/** Only iPhones and iPads have `standalone` and a touch screen. They take pushes only in the installed page. */
const needsInstalling = !inDiscord && isSecureContext && 'standalone' in navigator && !navigator.standalone && navigator.maxTouchPoints > 0;

/** Runs one change at a time across all tabs, so that the last tap holds. @param {Change} change */
const inTurn = change => navigator.locks.request(owner, async () => {
  const worker = await registration;
  if (worker) await afterSignOut(() => change(worker.pushManager));
});

/** A subscription is for one key, and a server that has lost its data has another. @param {PushManager} manager @param {string} key */
async function subscriptionFor(manager, key) {
  const applicationServerKey = Uint8Array.from(atob(key.replaceAll('-', '+').replaceAll('_', '/')), byte => byte.charCodeAt(0));
  const held = await manager.getSubscription();
  if (held && new Uint8Array(held.options.applicationServerKey ?? []).join() === applicationServerKey.join()) return held;
  await held?.unsubscribe();
  return manager.subscribe({ userVisibleOnly: true, applicationServerKey });
}

/** @param {PushManager} manager @param {string} key */
async function turnOn(manager, key) {
  const held = await subscriptionFor(manager, key).catch((/** @type {unknown} */ cause) => {
    throw new Error(t('push.failed'), { cause });
  });
  const status = await post('subscribe', { subscription: held.toJSON(), host: location.hostname });
  remember(owner, status.owner);
}

/** @param {PushManager} manager */
async function turnOff(manager) {
  await post('unsubscribe');
  forget(owner);
  await manager.getSubscription().then(held => held?.unsubscribe()).catch(() => null); // nothing is sent to it any more
}

/** Follows what has changed meanwhile: the subscription, the permission, the language, or whom the browser stands for.
 * @param {PushManager} manager */
async function reconcile(manager) {
  const status = await post('push'), noted = recallShared(owner);
  if (!status.on && !noted) return;
  const wanted = status.on || noted === status.owner;
  return wanted && Notification.permission === 'granted' ? turnOn(manager, status.key) : turnOff(manager);
}

/** For the page's start, in a browser that has subscribed. */
export const keepUp = () => capable && inTurn(reconcile).catch(() => null); // the next start tries again

/** Takes down what has told of a match that is now in sight. @param {string} match */
export async function dismiss(match) {
  const worker = capable ? await registration : undefined;
  for (const shown of await worker?.getNotifications({ tag: match }) ?? []) shown.close();
}

/** Returns the menu's switch, or what is needed for one, or nothing. */
export function menuItems() {
  if (!capable) return needsInstalling ? [html('p', {}, t('push.install'))] : [];
  const label = toggle(t('push.switch'), false, on => {
    const asked = on ? Notification.requestPermission() : undefined; // at once, while it still counts as the tap's doing
    document.querySelector('[open] .trouble')?.replaceChildren();
    return apply(async manager => await asked === 'granted' ? turnOn(manager, (await post('push')).key) : turnOff(manager), complain);
  });
  const blocked = html('p', {}, t('push.denied')), item = html('div', { ariaLive: 'polite' }, label, blocked);
  let underWay = 0;
  function draw() {
    /** @type {HTMLInputElement} */ (label.control).checked = !!recallShared(owner);
    blocked.hidden = Notification.permission !== 'denied';
    item.ariaBusy = null;
  }
  /** @param {Change} change @param {(error: unknown) => unknown} failed */
  async function apply(change, failed) {
    underWay++;
    item.ariaBusy = 'true';
    await inTurn(change).catch(failed);
    if (!--underWay) draw();
  }
  draw();
  void apply(reconcile, () => null); // with no network it stays as it was
  void registration.then(worker => worker ?? item.remove());
  return [item];
}

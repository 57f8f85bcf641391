// The home page: your matches, the Play button, something to learn, and who else is there.
/** @import { Go, Hall, Listed, Place } from './types.js' */
import { button, byId, html, section } from './dom.js';
import { newEvent } from './event.js';
import { showInvitation } from './invitation.js';
import { ladders } from './ladders.js';
import { others, ownTile, practice } from './lists.js';
import { recallShared, remember } from './memory.js';
import { playSheet, sit } from './play.js';
import { recordForm } from './record.js';
import { watchSeek } from './seek.js';
import { once } from './sheet.js';
import { afterSignOut, messageOf, post, site, t } from './site.js';
import { togetherPanel } from './together.js';

const pollEvery = 10_000, finishedAtFirst = 2;

/** A match of the guest whose key the browser has kept aside names that key. @typedef {Listed & {browser?: string}} Own */

/** @returns {Promise<Hall & {own: Own[], finished: Own[]}>} */
async function readHall() {
  const hall = await post('lobby'), browser = site.signedIn ? '' : recallShared('aside');
  if (hall.you.known) remember('name', hall.you.settings.name);
  const aside = browser ? await post('lobby', { browser }).catch(() => undefined) : undefined;
  const both = (/** @type {'own' | 'finished'} */ list) => [...hall[list], ...aside?.[list].map(match => ({ ...match, browser })) ?? []];
  return { ...hall, own: both('own').sort((a, b) => Number(b.awaits) - Number(a.awaits)), finished: both('finished') };
}

class Home {
  #own = html('div');
  #rest = html('div');
  #shown = '';
  /** @type {Own[] | undefined} the finished matches, once more of them have been asked for */
  #history;
  #offset = 0;

  /** @param {Go} go @param {AbortSignal} ended */
  constructor(go, ended) {
    this.go = go;
    this.ended = ended;
    const again = () => document.hidden || void this.#refresh().catch(() => null); // the next try may get through
    const polling = setInterval(again, pollEvery);
    document.addEventListener('visibilitychange', again, { signal: ended });
    addEventListener('online', again, { signal: ended });
    ended.addEventListener('abort', () => clearInterval(polling));
    this.#refresh().catch((/** @type {unknown} */ error) => ended.aborted ||
      byId('main').replaceChildren(html('p', { className: 'dead-end' }, messageOf(error), button(t('learn.retry'), () => go({})))));
  }

  async #refresh() {
    const hall = await afterSignOut(readHall);
    if (this.ended.aborted) return;
    if (!this.#shown) this.#mount(hall);
    const now = JSON.stringify([hall, Math.floor(Date.now() / 60_000)]); // the time left is shown in minutes
    if (this.#shown === now) return;
    this.#shown = now;
    this.#drawOwn(hall);
    redraw(this.#rest, [...practice(hall, this.go), ...others(hall, this.go)]);
    const seek = hall.own.find(match => match.seeking);
    if (seek) watchSeek(seek.id, this.go);
  }

  /** @param {Hall} hall */
  #mount({ you, events }) {
    const { play, dialog } = playSheet({ account: you.account, named: you.account || !!you.settings.name }, this.go);
    const extras = html('div', { className: 'extras' }, ladders(), recordForm(this.go), ...events ? [newEvent(this.go)] : []);
    byId('main').replaceChildren(html('div', { className: 'home wide' },
      html('div', {}, dialog, togetherPanel, this.#own, play), html('div', {}, this.#rest, extras)));
  }

  /** @param {Hall} hall */
  #drawOwn(hall) {
    const finished = this.#history ?? hall.finished.slice(0, finishedAtFirst);
    const open = (/** @type {Own} */ { id, browser }) => browser ? sit('join', { match: id, browser }, this.go) : this.go({ match: id });
    const tiles = (/** @type {Own[]} */ matches) => matches.map(match => ownTile(match, () => open(match)));
    const hasMore = this.#history ? this.#offset >= 0 : hall.finished.length > finishedAtFirst;
    const hero = html('div', { className: 'hero' }, html('h1', {}, t('home.motto')), html('p', {}, t('home.about')));
    redraw(this.#own, hall.own.length + finished.length ? [
      ...section(t('lobby.yours'), tiles([...hall.own, ...finished])),
      ...hasMore ? [button(t('home.earlier'), () => once(() => this.#showEarlier(hall)), 'more ghost')] : [],
    ] : [hero]);
  }

  /** @param {Hall} hall */
  async #showEarlier(hall) {
    const { matches, next } = await post('history', { offset: this.#offset }), known = this.#history ?? hall.finished;
    this.#history = [...known, ...matches.filter(({ id }) => !known.some(match => match.id === id))];
    this.#offset = next;
    this.#drawOwn(hall);
  }
}

/** Keeps the focus in its place. @param {HTMLElement} parent @param {HTMLElement[]} children */
function redraw(parent, children) {
  const buttons = () => [...parent.querySelectorAll('button')], focused = buttons().findIndex(node => node === document.activeElement);
  parent.replaceChildren(...children);
  buttons()[focused]?.focus({ preventScroll: true });
}

/** @param {Place} place @param {Go} go @param {AbortSignal} ended */
export function showHome({ invite }, go, ended) {
  byId('title').textContent = document.title = 'Kickabout';
  byId('main').replaceChildren();
  if (invite) void showInvitation(invite, go, ended);
  else new Home(go, ended);
}

// The home page: your matches, the Play button, something to learn, and who else is there.
/** @import { Own, Shown } from './hall.js' */
/** @import { Go, Place } from './types.js' */
import { button, byId, html, section } from './dom.js';
import { newEvent } from './event.js';
import { offlineHall, readHall } from './hall.js';
import { isKept } from './install.js';
import { showInvitation } from './invitation.js';
import { ladders } from './ladders.js';
import { analysisBoards, copies, offlineNotice, offlinePuzzles, others, ownTile, practice } from './lists.js';
import { playSheet, sit } from './play.js';
import { recordForm } from './record.js';
import { watchSeek } from './seek.js';
import { once } from './sheet.js';
import { messageOf, post, site, t } from './site.js';
import { togetherPanel } from './together.js';

const pollEvery = 10_000, finishedAtFirst = 2;

class Home {
  #root = html('div', { className: 'home wide' });
  #own = html('div');
  #rest = html('div');
  #shown = '';
  /** The Play sheet was made without knowing who the player is. */
  #guessed = false;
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
    if (!this.#shown && site.unreachable && await isKept()) this.#draw(await offlineHall());
    this.#draw(await readHall(!this.#shown));
  }

  /** @param {Shown} hall */
  #draw(hall) {
    if (this.ended.aborted) return;
    if (!this.#shown || this.#guessed && !hall.offline && !this.#root.querySelector('dialog[open]')) this.#mount(hall);
    const now = JSON.stringify([hall, Math.floor(Date.now() / 60_000)]); // the time left is shown in minutes
    if (this.#shown === now) return;
    this.#shown = now;
    this.#root.classList.toggle('offline', !!hall.offline);
    this.#drawOwn(hall);
    const alone = [...practice(hall, this.go), ...hall.offline ? offlinePuzzles(hall, this.go) : [], ...analysisBoards(this.go)];
    redraw(this.#rest, [...alone, ...hall.offline ? [] : others(hall, this.go)]);
    const seek = hall.own.find(match => match.seeking);
    if (seek) watchSeek(seek.id, this.go);
  }

  /** @param {Shown} hall */
  #mount({ you, events, offline }) {
    this.#guessed = !!offline;
    const { play, dialog } = playSheet({ account: you.account, named: you.account || !!you.settings.name }, this.go);
    const extras = html('div', { className: 'extras' }, ladders(), recordForm(this.go), ...events ? [newEvent(this.go)] : []);
    this.#root.replaceChildren(html('div', {}, dialog, togetherPanel, this.#own, play), html('div', {}, this.#rest, extras));
    byId('main').replaceChildren(this.#root);
  }

  /** @param {Shown} hall */
  #drawOwn(hall) {
    const finished = hall.offline ? hall.finished : this.#history ?? hall.finished.slice(0, finishedAtFirst);
    const open = (/** @type {Own} */ { id, browser }) => browser ? sit('join', { match: id, browser }, this.go) : this.go({ match: id });
    const tiles = (/** @type {Own[]} */ matches) => matches.map(match => ownTile(match, () => open(match)));
    const hasMore = !hall.offline && (this.#history ? this.#offset >= 0 : hall.finished.length > finishedAtFirst);
    const hero = html('div', { className: 'hero' }, html('h1', {}, t('home.motto')), html('p', {}, t('home.about')));
    const all = [...tiles(hall.own), ...hall.offline ? copies(this.go) : [], ...tiles(finished)];
    const earlier = hasMore ? [button(t('home.earlier'), () => once(() => this.#showEarlier(hall)), 'more ghost')] : [];
    const opening = hall.offline ? [offlineNotice(hall)] : all.length ? [] : [hero];
    redraw(this.#own, [...opening, ...section(t('lobby.yours'), all), ...earlier]);
  }

  /** @param {Shown} hall */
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

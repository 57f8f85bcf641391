// The analysis board: one moves both sides, and the coach says what it would play.
/** @import { IconName } from '../icons.js' */
/** @import { Board, Game, Go, Place } from '../types.js' */
import { copyField, sheet } from '../actions.js';
import { inDiscord } from '../activity.js';
import { button, byId, calm, html, toast } from '../dom.js';
import { icon } from '../icons.js';
import { stockUp } from '../install.js';
import { shape } from '../shapes.js';
import { messageOf, t } from '../site.js';
import { Panel } from './panel.js';
import { Study } from './study.js';

const styled = new Promise(onload => {
  document.head.append(html('link', { rel: 'stylesheet', href: new URL('analysis.css', import.meta.url).href, onload, onerror: onload }));
});

class AnalysisBoard {
  #svg = shape('svg', { tabindex: -1, role: 'group' });
  #controls = html('div', { className: 'controls' });
  #spoken = html('p', { className: 'spoken', ariaLive: 'polite' });
  #root = html('div');
  #panel = new Panel(word => this.#spell(word));
  /** @type {Game | undefined} */
  #game;
  /** @type {Board | undefined} */
  #board;
  #listed = '';
  #addressing = 0;

  /** @param {Place} place is kept up to date @param {Go} go @param {AbortSignal} ended */
  constructor(place, go, ended) {
    this.place = place;
    this.go = go;
    this.ended = ended;
    this.study = new Study(place.analysis ?? '',
      { changed: moved => void this.#draw(moved), failed: error => this.#fail(error) }, ended);
    this.back = this.#tool('back', 'button.back', () => this.#step(-1));
    this.next = this.#tool('next', 'analysis.next', () => this.#step(1));
    this.leave = this.#tool('undo', 'analysis.leave', () => this.study.visit(this.study.node.fork ?? this.study.root));
    addEventListener('keydown', event => this.#key(event), { signal: ended });
    ended.addEventListener('abort', () => clearTimeout(this.#addressing));
  }

  /** @param {IconName} picture @param {string} text @param {() => unknown} use */
  #tool(picture, text, use) {
    const tool = html('button', { onclick: () => tool.ariaDisabled !== 'true' && use() }, icon(picture), t(text));
    return tool;
  }

  /** A word is a turn of one move, or of steps that are a digit each. @param {string} word */
  #spell = word => (this.#game?.takesSteps ? Array.from(word) : [word]).map(move => this.#board?.spell?.(move) ?? move).join('');

  /** Back first takes a turn that is under way back. @param {number} by */
  #step(by) {
    const { target, begun } = this.study, to = by > 0 ? target.children[0] : begun ? target : target.parent;
    if (to) this.study.visit(to);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (document.querySelector('dialog[open]') || event.altKey) return;
    this.#board?.key?.(event);
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && !event.defaultPrevented) this.#step(by);
  }

  /** @param {unknown} error */
  #fail(error) {
    if (this.ended.aborted) return;
    if (!this.study.analysis) {
      const home = button(t('page.home'), () => this.go({}));
      return byId('main').replaceChildren(html('p', { className: 'dead-end' }, messageOf(error), home));
    }
    toast(messageOf(error));
    void this.#draw(false);
  }

  /** @param {string} kind */
  async #open(kind) {
    /** @type {unknown} */
    const module = await import(`../boards/${kind}.js`);
    await styled;
    if (this.#game || this.ended.aborted) return;
    const { bar, status, best, turns } = this.#panel;
    this.#game = /** @type {Game} */ (module);
    this.#svg.ariaLabel = t(kind + '.name');
    this.#root.className = 'match analysis ' + kind;
    const tools = [this.leave, this.back, this.next, this.#controls, this.#tool('more', 'button.more', () => this.#showMore())];
    this.#root.append(bar, html('div', { className: 'stage' }, this.#svg), html('div', { className: 'news' }, status, best),
      this.#spoken, turns, html('div', { className: 'toolbar' }, ...tools));
    byId('main').replaceChildren(this.#root);
    stockUp({ game: kind });
  }

  #showMore() {
    const { study } = this, options = html('div', { className: 'options' },
      this.#tool('again', 'analysis.flip', () => {
        [study.bottom, this.#board] = [1 - study.bottom, undefined];
        void this.#draw(true);
      }),
      this.#tool('undo', 'analysis.start', () => study.visit(study.root)));
    const link = [html('small', {}, t('analysis.link')), ...copyField('#' + study.address, t('analysis.link'))];
    const drawer = sheet(study.analysis?.state.terms ?? '', [options, ...link], this.ended);
    options.onclick = () => drawer.close();
  }

  /** @param {Game} game */
  #mount(game) {
    const layer = shape('g');
    this.#svg.replaceChildren(layer);
    this.#controls.replaceChildren();
    return game.mount({
      svg: this.#svg, layer, controls: this.#controls, side: this.study.bottom ? -1 : 1, turned: false, facing: false,
      say: remark => this.#panel.say(remark), act: (what, move = '') => this.study.act(what, move),
      frame: (width, height) => {
        this.#svg.setAttribute('viewBox', `${-width / 2} ${-height / 2} ${width} ${height}`);
        this.#root.style.setProperty('--shape', String(width / height));
      },
    });
  }

  /** @param {boolean} moved */
  async #draw(moved) {
    if (!this.#game && this.study.analysis) await this.#open(this.study.analysis.state.game);
    const { analysis, pending, bottom, searching } = this.study;
    if (!analysis || !this.#game || this.ended.aborted) return;
    const { state, best } = analysis, lively = !!this.#board && !calm.matches;
    (this.#board ??= this.#mount(this.#game)).draw({
      board: state.board, players: state.players, mover: state.mover, side: bottom ? -1 : 1, pending, locked: '',
      hint: pending.length ? [] : best[0]?.line[0] ?? [], playOn: state.mover >= 0, lively,
    });
    this.#panel.drawBar(analysis, bottom);
    this.#panel.drawBest(analysis, moves => {
      if (!pending.length && analysis === this.study.analysis) this.study.act('play', moves.join(''));
    });
    this.#panel.best.ariaBusy = String(searching);
    if (this.#spoken.textContent !== state.alt) this.#spoken.textContent = state.alt;
    if (moved || !this.#listed) this.#drawPlace();
  }

  #drawPlace() {
    const { root, node, begun, address } = this.study;
    if (this.#listed !== (this.#listed = address)) this.#panel.drawTurns(root, node, chosen => this.study.visit(chosen));
    this.back.ariaDisabled = String(!node.parent && !begun);
    this.next.ariaDisabled = String(!node.children.length);
    this.leave.ariaDisabled = String(!node.fork);
    this.place.analysis = address;
    clearTimeout(this.#addressing); // Safari limits how often
    if (!inDiscord) this.#addressing = setTimeout(() => history.replaceState(null, '', './#' + address), 300);
  }
}

/** @param {Place} place @param {Go} go @param {AbortSignal} ended */
export function showAnalysis(place, go, ended) {
  if (ended.aborted) return;
  byId('title').textContent = document.title = t('analysis.name');
  byId('main').replaceChildren();
  new AnalysisBoard(place, go, ended);
}

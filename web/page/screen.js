// The parts of the match screen, and the game's board among them. match.css lays them out.
/** @import { Match } from './match.js' */
/** @import { Board, Game, Position, State, View } from './types.js' */
import { invitation, resting, sheet, Toolbar } from './actions.js';
import { byId, html } from './dom.js';
import { showRules } from './learn.js';
import { Players } from './players.js';
import { shape } from './shapes.js';
import { t } from './site.js';
import { Status } from './status.js';

/** A phone on its side. */
const lying = matchMedia('(min-aspect-ratio: 3/2) and (max-height: 540px)');

export class Screen {
  status = new Status();
  /** Ends when the match starts or ends, or is left, and with it any question that is open. */
  phase = new AbortController();
  #svg = shape('svg', { tabindex: -1, role: 'group' });
  #invite = html('div', { className: 'invite' });
  stage = html('div', { className: 'stage' }, this.#svg, this.#invite);
  #spoken = html('p', { className: 'spoken', ariaLive: 'polite' });
  #root = html('div');
  /** @type {Game | undefined} */
  #game;
  /** @type {Board | undefined} */
  #board;
  #look = '';
  #status = '';

  /** @param {Match} match */
  constructor(match) {
    const signal = match.ended;
    this.match = match;
    this.players = new Players(signal);
    this.toolbar = new Toolbar(ability => this.#use(ability));
    lying.addEventListener('change', () => match.draw(false), { signal });
    signal.addEventListener('abort', () => this.phase.abort());
    addEventListener('keydown', event => {
      if (document.querySelector('dialog[open]') || event.target instanceof HTMLInputElement) return;
      this.#board?.key?.(event);
      match.history.key(event);
    }, { signal });
  }

  get ready() {
    return !!this.#board;
  }

  /** The goals are west and east. A lesson stays upright, because its words say up and down. */
  get turned() {
    return lying.matches && !!this.#game?.pitch && !this.match.place.learn;
  }

  /** @param {string[]} moves */
  spell = (...moves) => moves.map(move => this.#board?.spell?.(move) ?? move).join('');

  /** @param {string} kind */
  async open(kind) {
    /** @type {unknown} */
    const module = await import(`./boards/${kind}.js`);
    const { players, toolbar, match } = this;
    if (this.#game || match.ended.aborted || !match.state) return;
    this.#game = /** @type {Game} */ (module);
    this.#svg.ariaLabel = t(kind + '.name');
    this.#root.className = 'match ' + kind;
    this.#root.append(players.top, this.stage, players.bottom, html('div', { className: 'news' }, this.status.line, toolbar.answers),
      this.#spoken, match.history.replay, html('div', { className: 'aside' }, match.history.moves), toolbar.bar, toolbar.more);
    byId('main').replaceChildren(this.#root);
  }

  /** A board is made for one side, one set of shirts and one way of holding the device, so nothing stays from another.
   * @param {State} state @param {View} view */
  drawBoard({ facing }, view) {
    if (!this.#game) return 0;
    const { turned, toolbar: { controls } } = this, { side } = view;
    const look = JSON.stringify([side, turned, view.players.map(player => player.shirt)]);
    if (this.#board && look === this.#look) return this.#board.draw(view);
    const layer = shape('g', turned ? { transform: 'rotate(90)' } : {});
    this.#look = look;
    this.#svg.replaceChildren(layer);
    controls.replaceChildren();
    this.#board = this.#game.mount({
      svg: this.#svg, layer, controls, side, turned, facing: facing && !turned, say: this.status.say,
      act: (what, move = '') => this.match.line.act(what, move), frame: (width, height) => this.#frame(width, height),
    });
    return this.#board.draw({ ...view, lively: false });
  }

  /** @param {number} width @param {number} height */
  #frame(width, height) {
    const [across, down] = this.turned ? [height, width] : [width, height];
    this.#svg.setAttribute('viewBox', `${-across / 2} ${-down / 2} ${across} ${down}`);
    this.#root.style.setProperty('--shape', String(across / down));
  }

  /** @param {State} state the latest @param {State} told what may be known yet @param {Position} shown */
  drawRest(state, told, shown) {
    const { history, requests, line } = this.match, { game, title, status, mover } = told, facing = told.facing && !this.turned;
    if (status !== this.#status) this.#enter(told);
    byId('title').textContent = title ?? t(game + '.name');
    document.title = (mover >= 0 ? t('page.your-move') + ' · ' : '') + t(game + '.name');
    if (this.#spoken.textContent !== shown.alt) this.#spoken.textContent = shown.alt;
    this.#root.classList.toggle('facing', facing);
    this.#root.classList.toggle('far', mover >= 0 && mover !== told.bottom);
    const ways = this.turned ? ['right', 'left'] : ['up', facing ? 'up' : 'down'];
    this.players.draw(state, told, shown.figures, this.#game?.ends ? ways : [], history.review?.review?.sides);
    history.draw(told);
    const can = told.can.flatMap(ability => ability === 'review' ? history.review?.abilities ?? ability : ability);
    const playing = status === 'running' && told.players.some(player => player.own) && !resting(told);
    const later = this.#game?.takesSteps && playing ? ['undo'] : [];
    const lapsed = told.can.filter(ability => line.resigning || !state.can.includes(ability));
    const barred = [...requests.busy, ...lapsed, ...shown.decided ? ['play-on'] : []];
    this.toolbar.draw({ ...told, can, later: [...told.later, ...later] }, barred);
  }

  /** @param {State} state */
  #enter(state) {
    this.#status = state.status;
    this.phase.abort();
    this.phase = new AbortController();
    this.#invite.replaceChildren(...invitation(state));
  }

  /** @param {string} ability */
  #use(ability) {
    const { state, go, history, requests, ended } = this.match;
    if (!state || !this.#game) return;
    if (ability === 'rules') return showRules(state, this.#game, this.match.place.learn ? undefined : go, ended);
    if (ability !== 'more') return void requests.use(ability);
    const { more } = this.toolbar, drawer = sheet(state.terms, [more, ...history.copyOfMoves()], this.phase.signal);
    more.onclick = () => drawer.close();
    drawer.addEventListener('close', () => drawer.contains(more) && this.#root.append(more));
  }
}

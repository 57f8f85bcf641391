// One match, the puzzles or the lessons: joins the connection to the screen, and decides what is shown when.
/** @import { Go, Mistake, Place, Position, Socket, State } from './types.js' */
import { Connection } from './connection.js';
import { button, byId, calm, html, toast } from './dom.js';
import { History } from './history.js';
import { isKept, renewIfOutdated, stockUp } from './install.js';
import { tipFor } from './learn.js';
import { browserKey, recall, remember } from './memory.js';
import { announce, dismiss } from './party.js';
import { Requests } from './requests.js';
import { Screen } from './screen.js';
import { held, noteCopy } from './shelf.js';
import { reportSight } from './sight.js';
import { site, t } from './site.js';
import { sound } from './sound.js';
import { headline } from './status.js';
import { showTrouble } from './trouble.js';

/** @param {number} ms */
const wait = ms => new Promise(resume => setTimeout(resume, ms));

export class Match {
  /** The latest. @type {State | undefined} */
  state;
  /** What the words and the score tell. It lags while the board shows how a score came about. @type {State | undefined} */
  #told;
  /** A replay's. @type {Position | undefined} */
  #past;
  /** @type {string[]} */
  #hint = [];
  /** @type {string[]} */
  #slip = [];
  #advice = '';
  /** How many animations must end before the latest state is told, and how many goals are still to be announced. */
  #suspense = 0;
  #parties = 0;

  /** @param {Place} place @param {Go} go @param {AbortSignal} ended @param {() => Socket | undefined} [onDevice] */
  constructor(place, go, ended, onDevice) {
    this.place = place;
    this.go = go;
    this.ended = ended;
    const pass = site.signedIn || recall('pass:' + (place.match ?? place.mistakes ?? ''));
    this.line = new Connection({ ...place, pass, language: site.setup.language, browser: browserKey() }, {
      changed: state => state ? void this.#take(state) : this.draw(true),
      refused: ({ text }, final) => final ? this.#end(text) : toast(text),
    }, ended, onDevice);
    this.requests = new Requests(this);
    this.history = new History((...place) => void this.#look(...place), move => this.screen.spell(move));
    /** @type {Screen} */
    this.screen = new Screen(this);
    byId('main').replaceChildren();
  }

  /** @param {string} text */
  #end(text) {
    this.state = undefined;
    byId('offline').textContent = '';
    byId('main').replaceChildren(html('p', { className: 'dead-end' }, text, button(t('page.home'), () => this.go({}))));
  }

  /** @param {State} state */
  async #take(state) {
    const before = this.state;
    this.state = state;
    if (!this.line.local) this.#heardFromServer(state, !before);
    this.screen.players.setClock(state.left);
    if (state.can.includes('follow')) return this.requests.use('accept');
    this.history.add(state);
    if (state.version !== before?.version) [this.#hint, this.#advice] = [state.hint ?? [], ''];
    if (state.status !== before?.status) this.#note(state);
    if (!this.#told) return this.screen.open(state.game).then(() => this.draw(false));
    if (before) await this.#present(state, before);
  }

  /** @param {State} state @param {boolean} first */
  #heardFromServer(state, first) {
    void reportSight(this.line, state);
    if (this.place.match) noteCopy(this.place.match, state);
    if (first && state.weights) stockUp({ name: state.weights, game: state.game });
    renewIfOutdated(state.release);
  }

  /** @param {State} state @param {State} before */
  async #present(state, before) {
    const scored = !!state.cheer && state.turn !== before.turn, ended = before.status === 'running' && state.status !== 'running';
    if (this.place.puzzle && state.mover >= 0) dismiss(this.screen.stage); // the next lesson or puzzle has begun
    this.#parties += Number(scored);
    const animation = this.#drawBoard(true);
    if (before.mover < 0 && state.mover >= 0 && !scored) sound('turn', animation + 100);
    if (animation && (ended || state.figures.join() !== before.figures.join())) {
      this.#suspense++;
      await wait(animation);
      this.#suspense--;
    }
    this.#tell();
    if (!scored && !ended || this.ended.aborted) return;
    await announce(this.screen.stage, state);
    this.#parties -= Number(scored);
    this.draw(false);
  }

  /** @param {State} state */
  #note({ game, players, level }) {
    if (!this.place.match || !players.some(player => player.own)) return;
    if (level) remember('level:' + game, level);
  }

  /** @param {boolean} lively */
  draw(lively) {
    if (this.ended.aborted) return;
    this.#drawBoard(lively);
    this.#tell();
  }

  /** Returns how long its animation takes. @param {boolean} lively */
  #drawBoard(lively) {
    const { state } = this, pending = this.line.outbox.filter(act => act.do !== 'resign');
    if (!state) return 0;
    const mover = this.line.resigning ? -1 : state.mover;
    const followed = pending.every((act, i) => act.move === this.#hint[i]);
    return this.screen.drawBoard(state, {
      board: (this.#past ?? state).board, players: state.players, mover, side: state.bottom ? -1 : 1, pending, locked: state.locked ?? '',
      hint: followed ? this.#hint.slice(pending.length) : [], playOn: mover >= 0 && !this.#parties, lively: lively && !calm.matches,
      slip: this.#slip,
    });
  }

  #tell() {
    const { state, screen, history } = this;
    if (this.ended.aborted) return;
    showTrouble(this);
    if (!state || !screen.ready) return;
    const told = this.#told = this.#suspense ? this.#told ?? state : state, past = history.looksBack ? this.#past : undefined;
    const launched = !!told.locked && !state.locked;
    const lead = past ? history.review?.lead ?? history.turn : launched ? '' : headline(told, this.line);
    const hinted = told.status === 'running' && !this.place.puzzle && this.#hint.length ? '💡 ' + screen.spell(...this.#hint) : '';
    const searching = ['hint', 'review'].some(request => this.requests.busy.has(request)) ? t('page.searching') : '';
    const tip = this.place.puzzle ? told.tip ?? '' : tipFor(told, this.place.match ?? '', screen.turned);
    const advice = searching || (history.review?.verdict(told) ?? '') || this.#advice || hinted || tip;
    screen.status.tell(lead, advice, past ? '' : told.aside, !told.note);
    screen.drawRest(state, told, past ?? told);
  }

  /** @param {string[]} moves @param {number} chance */
  showHint(moves, chance) {
    this.#hint = moves;
    this.#advice = t('coach.hint', { Turn: this.screen.spell(...moves), Chance: Math.round(100 * chance) });
    this.draw(false);
  }

  /** @param {number} stop @param {Mistake | undefined} mistake @param {number} shown */
  async #look(stop, mistake, shown) {
    const { position } = await this.requests.ask(mistake ? 'refutation' : 'replay', { stop, shown });
    if (!position) return;
    this.#past = position;
    [this.#hint, this.#slip] = mistake && !shown ? [mistake.better, mistake.played] : [[], []];
    this.draw(true);
  }
}

/** A match that the device holds is played on it, and so are lessons and puzzles while the server is out of reach.
 * @param {Place} place @param {Go} go @param {AbortSignal} ended */
export async function showMatch(place, go, ended) {
  const id = place.match ?? place.mistakes, local = held(id) ?? (!id && site.unreachable && await isKept());
  const module = local ? await import('./offline/socket.js') : undefined;
  const onDevice = module && (() => id && !held(id) ? undefined : new module.LocalSocket());
  if (!ended.aborted) new Match(place, go, ended, onDevice);
}

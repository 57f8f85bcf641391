// One match, the puzzles or the lessons: joins the connection, the game's board and the parts around it.
/** @import { Board, Go, Host, Place, Position, Seat, State } from './types.js' */
import { actionButtons, ask, invitation } from './actions.js';
import { Connection } from './connection.js';
import { button, byId, calm, html, refill, toast } from './dom.js';
import { History } from './history.js';
import { playFirstMatch, tipFor } from './learn.js';
import { browserKey, recall, remember } from './memory.js';
import { celebrate } from './party.js';
import { Players } from './players.js';
import { playMeanwhile } from './seek.js';
import { shape } from './shapes.js';
import { messageOf, post, site, t } from './site.js';
import { sound } from './sound.js';

/** @param {State} state */
function headline({ note, status, players, mover }) {
  const awaited = players.find(player => player.awaited), own = players.filter(player => player.own);
  if (note || status === 'open') return note || t('page.waiting');
  if (mover >= 0 && own.length === 1) return t('page.your-move');
  return t(awaited?.role === 'ai' ? 'board.thinking' : 'board.to-move', { Name: awaited?.name ?? '' });
}

class Match {
  #svg = shape('svg', { tabindex: -1, role: 'group' });
  #stage = html('div', { className: 'stage' }, this.#svg);
  #invite = html('div', { className: 'invite' });
  #status = html('p', { className: 'status', role: 'status' });
  #spoken = html('p', { className: 'spoken', ariaLive: 'polite' });
  #controls = html('div', { className: 'controls' });
  #actions = html('div', { className: 'controls' });
  #help = html('section', { className: 'help' });
  #history = new History((stop, better) => void this.#look(stop, better));
  /** @type {State | undefined} */
  #state;
  /** @type {Position | undefined} a replay's */
  #past;
  /** @type {Board | undefined} */
  #board;
  /** @type {string[]} */
  #hint = [];
  #advice = '';
  #celebrating = false;
  #offered = '';

  /** @param {Place} place @param {Go} go @param {AbortSignal} ended */
  constructor(place, go, ended) {
    this.place = place;
    this.go = go;
    this.ended = ended;
    this.players = new Players(ended);
    const pass = site.signedIn || recall('pass:' + (place.match ?? ''));
    this.line = new Connection({ ...place, pass, language: site.setup.language, browser: browserKey() }, {
      changed: state => state ? void this.#take(state) : this.#draw(true),
      refused: ({ text }, final) => final ? this.#end(text) : toast(text),
    }, ended);
    byId('main').replaceChildren();
    addEventListener('keydown', event => this.#board?.key?.(event), { signal: ended });
  }

  /** @param {string} text */
  #end(text) {
    byId('offline').textContent = '';
    byId('main').replaceChildren(html('p', { className: 'dead-end' }, text, button(t('page.home'), () => this.go({}))));
  }

  /** @param {State} state */
  async #mount({ game }) {
    /** @type {unknown} */
    const module = await import(`./boards/${game}.js`);
    if (this.#board || this.ended.aborted) return;
    /** @type {Host} */
    const host = {
      svg: this.#svg, controls: this.#controls, act: (what, move = '') => this.line.act(what, move),
      say: text => { this.#status.textContent = text; },
    };
    this.#board = /** @type {{mount(host: Host): Board}} */ (module).mount(host);
    this.#svg.ariaLabel = byId('title').textContent = t(game + '.name');
    this.#stage.append(this.#invite);
    this.#help.append(html('p', {}, t('page.how-' + game)));
    byId('main').replaceChildren(html('div', { className: 'match ' + game },
      html('div', { className: 'table' }, this.players.top, this.#stage, this.players.bottom, this.#status, this.#spoken,
        html('div', { className: 'buttons' }, this.#controls, this.#actions)),
      html('aside', {}, this.#history.replay, this.#help, this.#history.moves)));
  }

  #spell = (/** @type {string} */ move) => this.#board?.spell?.(move, this.#state?.bottom ? -1 : 1) ?? move;

  /** @param {State} state */
  async #take(state) {
    const before = this.#state;
    this.#state = state;
    this.players.setClock(state.left);
    if (state.can.includes('follow')) return this.#use('accept');
    if (!this.#board) await this.#mount(state);
    this.#history.update(state, this.#spell);
    if (state.version !== before?.version) [this.#hint, this.#advice] = [state.hint ?? [], ''];
    if (state.title) byId('title').textContent = state.title;
    if (!before && state.can.includes('revoke')) this.#help.append(button(t('page.revoke'), () => this.#use('revoke')));
    if (state.status !== before?.status) this.#changeStatus(state);
    const scored = !!before && !!state.cheer && state.turn !== before.turn, ended = before?.status === 'running' && !!state.note;
    this.#celebrating ||= scored;
    const animation = this.#draw(!!before);
    if (before && before.mover < 0 && state.mover >= 0 && !scored) sound('turn', animation + 100);
    if (!scored && !(ended && state.status !== 'running')) return;
    await new Promise(resume => setTimeout(resume, animation));
    await this.#cheer(state);
    this.#celebrating = false;
    this.#draw(false);
  }

  /** @param {State} state */
  #changeStatus(state) {
    const { game, players } = state;
    this.#invite.replaceChildren(...invitation(state));
    if (this.place.match && players.some(player => player.own)) {
      if (state.level) remember('level:' + game, state.level);
    }
  }

  /** @param {State} state */
  #cheer({ cheer, winner, players, status }) {
    const hero = players[winner >= 0 ? winner : cheer?.seat ?? -1];
    if (!hero) return celebrate(this.#stage, t(status === 'finished' ? 'picture.draw' : 'picture.called-off'), '', '#a4b4c4');
    const subtitle = cheer ? t(winner >= 0 ? 'picture.wins' : 'picture.scores', { Name: hero.name }) : hero.name;
    return celebrate(this.#stage, cheer?.words ?? t('picture.winner'), subtitle, hero.shirt.line);
  }

  /** Returns how long its animation takes. @param {boolean} lively */
  #draw(lively) {
    if (this.ended.aborted) return 0;
    byId('offline').textContent = this.line.troubled ? t('page.offline') : '';
    const state = this.#state, shown = this.#past ?? state;
    if (!state || !shown || !this.#board) return 0;
    this.players.draw(state, shown.figures);
    const news = [headline(state), state.aside, tipFor(state, this.place.match ?? '')];
    this.#status.textContent = this.#advice || news.filter(Boolean).join(' · ');
    if (this.#spoken.textContent !== shown.alt) this.#spoken.textContent = shown.alt;
    document.title = (state.mover >= 0 ? t('page.your-move') + ' · ' : '') + t(state.game + '.name');
    if (this.#offered !== state.can.join()) refill(this.#actions, actionButtons(state, ability => this.#use(ability)));
    this.#offered = state.can.join();
    return this.#board.draw({
      board: shown.board, players: state.players, mover: state.mover, side: state.bottom ? -1 : 1, pending: this.line.outbox,
      hint: this.#hint, playOn: state.status === 'running' && !this.#celebrating && state.mover >= 0, lively: lively && !calm.matches,
    });
  }

  /** @param {number} stop @param {string[]} better */
  async #look(stop, better) {
    this.#past = (await this.line.ask('replay', { stop })).position ?? this.#past;
    this.#hint = better;
    this.#draw(true);
  }

  /** @param {string} ability */
  async #use(ability) {
    if (ability === 'undo') return this.line.act('undo', '');
    if (ability === 'resign' && !await ask(t('page.sure'), [['yes', t('button.resign')]])) return;
    const absent = this.#state?.players.filter(player => player.role === 'invited').map(player => player.name).join(', ');
    if (ability === 'start' && absent && !await ask(t('challenge.start-without', { Names: absent }), [['yes', t('button.start')]])) return;
    if (ability === 'event') return this.go({ event: this.#state?.event, match: this.place.match });
    if (ability === 'first-match' && this.#state) return this.#playFirstMatch(this.#state);
    if (ability === 'meanwhile') return playMeanwhile(this.place.match ?? '', this.#state?.game ?? '', this.go);
    if (ability === 'join' && this.place.match && !this.#state?.players.some(player => player.own)) return this.#join();
    this.#actions.ariaBusy = 'true';
    const { seat, hint, review, key, problem } = await this.line.ask(ability === 'accept' ? 'rematch' : ability, this.#history.at);
    this.#actions.ariaBusy = null;
    if (!key || problem || !this.#state) return;
    if (ability === 'review') this.#history.showReview(review, this.#state, this.#spell);
    if (seat && ability === 'revoke') this.#keepPass(seat);
    else if (seat) this.go(seat);
    if (hint?.version === this.#state.version) {
      this.#hint = hint.moves;
      this.#advice = t('coach.hint', { Turn: hint.moves.map(this.#spell).join(''), Chance: Math.round(100 * hint.chance) });
      this.#draw(false);
    }
  }

  /** @param {State} state */
  async #playFirstMatch(state) {
    this.#actions.inert = true; // a second tap would start a second match
    await playFirstMatch(state, this.go);
    this.#actions.inert = false;
  }

  #join() {
    return post('join', { match: this.place.match, name: recall('name') })
      .then(this.go, (/** @type {unknown} */ error) => toast(messageOf(error)));
  }

  /** @param {Seat} seat */
  #keepPass({ match, pass }) {
    remember('pass:' + match, pass);
    this.line.hello.pass = site.signedIn || pass;
    toast(t('page.revoked'));
  }
}

/** @param {Place} place @param {Go} go @param {AbortSignal} ended */
export const showMatch = (place, go, ended) => new Match(place, go, ended);

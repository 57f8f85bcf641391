// What each button of a match does.
/** @import { Match } from './match.js' */
/** @import { Request, Review, Seat, State } from './types.js' */
import { ask } from './actions.js';
import { toast } from './dom.js';
import { remember } from './memory.js';
import { takeSeat } from './play.js';
import { playMeanwhile } from './seek.js';
import { share } from './share.js';
import { messageOf, site, t } from './site.js';

const complaints = ['report-engine', 'report-thrown', 'report-conduct'];

export class Requests {
  /** Those under way, which a second tap must not repeat. @type {Set<string>} */
  busy = new Set();

  /** @param {Match} match */
  constructor(match) {
    this.match = match;
  }

  /** @param {string} ability */
  async use(ability) {
    const { match } = this;
    if (!match.state || this.busy.has(ability)) return;
    this.busy.add(ability);
    const done = this.#do(ability, match.state);
    match.draw(true);
    await done.catch((/** @type {unknown} */ error) => toast(messageOf(error))); // a part of the page may fail to load
    this.busy.delete(ability);
    match.draw(true);
  }

  /** Says so if a request that is not kept has had no answer. @param {string} what @param {Request} more */
  async ask(what, more = {}) {
    const reply = await this.match.line.ask(what, more);
    if (!reply.key && !this.match.ended.aborted) toast(t('page.not-sent'));
    return reply;
  }

  /** @param {string} ability @param {State} state */
  async #do(ability, state) {
    const { line, go, place, history, screen } = this.match, { game, level, players } = state;
    const absent = players.filter(player => player.role === 'invited').map(player => player.name).join(', ');
    const confirm = (/** @type {string} */ question) => ask(question, [['yes', t('button.' + ability)]], screen.phase.signal);
    if (ability === 'undo') return line.act('undo', '');
    if (ability === 'resign') return await confirm(t('page.sure')) && line.act('resign', '');
    if (ability === 'start' && absent && !await confirm(t('challenge.start-without', { Names: absent }))) return;
    if (ability === 'event') return go({ event: state.event, match: place.match });
    if (ability === 'share') return share({ match: place.match, pass: line.hello.pass }, history, screen.phase.signal);
    if (ability === 'mistake') return history.goTo(history.review?.following ?? 0);
    if (ability === 'why' || ability === 'close-line') return history.goTo(history.stop, Number(ability === 'why'));
    if (ability === 'to-match') return go({ match: place.mistakes });
    if (ability === 'drill') return go({ puzzle: true, game, mistakes: place.match });
    if (ability === 'analyse') return this.#analyse(state.analysis ?? '');
    if (ability === 'themes') return this.#offerThemes(state);
    if (ability === 'meanwhile') return playMeanwhile(place.match ?? '', game, go);
    if (ability === 'first-match') return this.#sit('create', { game, against: 'ai', level });
    if (ability === 'join' && !players.some(player => player.own)) return this.#sit('join', { match: place.match });
    if (ability !== 'report') return this.#send(ability === 'accept' ? 'rematch' : ability);
    const complaint = await ask(t('page.report'), complaints.map(name => [name, t('button.' + name)]), screen.phase.signal);
    if (complaint) await this.#send(complaint);
  }

  /** @param {string} request */
  async #send(request) {
    const { match } = this, { seat, hint, review, key, problem } = await this.ask(request, { stop: match.history.stop });
    if (!key || problem || !match.state) return;
    if (request === 'review') await this.#showReview(review, match.state);
    if (seat && request === 'revoke') this.#keepPass(seat);
    else if (seat) match.go(seat);
    if (hint?.version === match.state.version) match.showHint(hint.moves, hint.chance);
  }

  /** @param {Review | undefined} review @param {State} state */
  async #showReview(review, state) {
    const { Reviewed } = await import('./coach/review.js'), { history } = this.match;
    history.showReview(new Reviewed(review, history), state);
  }

  /** The board opens at the replay's turn. @param {string} address */
  #analyse(address) {
    const { history, go } = this.match;
    go({ analysis: history.looksBack ? address.replace(/&at=\d+/, `&at=${history.stop}`) : address });
  }

  /** @param {State} state */
  async #offerThemes({ themes = [] }) {
    const { offerThemes } = await import('./coach/themes.js');
    offerThemes(themes, move => this.ask('theme', { move }));
  }

  /** @param {'create' | 'join'} route @param {object} form */
  #sit(route, form) {
    return takeSeat(route, form).then(this.match.go, (/** @type {unknown} */ error) => toast(messageOf(error)));
  }

  /** @param {Seat} seat */
  #keepPass({ match, pass }) {
    remember('pass:' + match, pass);
    this.match.line.hello.pass = site.signedIn || pass;
    toast(t('page.revoked'));
  }
}

// A tournament: its standings, each round's ties, and what its entrants and its host can do.
/** @import { EventEntrant, Go, Place, EventTie, Event } from './types.js' */
import { ask } from './actions.js';
import { button, byId, choice, html, row, toast } from './dom.js';
import { recall } from './memory.js';
import { messageOf, post, site, t } from './site.js';

const pollEvery = 5000;

/**
 * Answers with the tournament as it is afterwards, or with nothing if refused.
 * A question starts with an empty change, so that it is up to date.
 * @typedef {(change: object) => Promise<Event | undefined>} Send
 */

/** @param {Event} event @param {Send} send */
function actions({ can, questions }, send) {
  const act = async (/** @type {string} */ ability) => {
    // The server refuses 'leave-sign-up' once the tournament has started, when leaving needs its question.
    if (!questions[ability]) return send({ do: ability === 'leave' ? 'leave-sign-up' : ability });
    const question = (await send({}))?.questions[ability];
    if (question && await ask(question, [['yes', t('button.' + ability)]])) return send({ do: ability });
    return undefined;
  };
  const look = (/** @type {string} */ ability) => ['sign-up', 'start', 'resume'].includes(ability) ? 'primary' : '';
  return html('div', { className: 'buttons' }, ...can.map(ability => button(t('button.' + ability), () => act(ability), look(ability))));
}

/** @param {Event} event @param {Send} send */
function standings({ columns, rows }, send) {
  const drop = async (/** @type {EventEntrant} */ { question, key }) => {
    if (await ask(question, [['yes', t('button.drop')]])) await send({ do: 'drop', entrant: key });
  };
  return html('table', {},
    html('tr', {}, html('td', { colSpan: 2 }), ...columns.map(column => html('th', { scope: 'col' }, column))),
    ...rows.map((entrant, place) => html('tr', { className: entrant.absent ? 'absent' : entrant.own ? 'own' : '' },
      html('td', {}, String(place + 1)), html('th', { scope: 'row' }, html('bdi', {}, entrant.name)),
      ...entrant.figures.map(figure => html('td', {}, figure)),
      html('td', {}, ...entrant.key
        ? [html('button', { ariaLabel: t('button.drop') + ': ' + entrant.name, onclick: () => drop(entrant) }, '✕')] : []))));
}

/** @param {Event} event @param {Send} send @param {Go} go */
function ties({ round, rounds, ties }, send, go) {
  const rule = async (/** @type {EventTie} */ { number }) => {
    const tie = (await send({}))?.ties.find(latest => latest.number === number);
    if (!tie) return;
    const result = await ask([tie.text, tie.costs, t('event.ruling')].filter(Boolean).join('\n'), tie.rulings);
    if (result) await send({ do: 'rule', tie: tie.number, result });
  };
  const picker = choice(t('event.ties'), 'round', rounds.map((name, i) => [String(i + 1), name]), String(round));
  picker.onchange = ({ target }) => target instanceof HTMLSelectElement && send({ round: Number(target.value) });
  return rounds.length ? [picker, html('ul', {}, ...ties.toSorted((a, b) => Number(b.own) - Number(a.own)).map(tie => row(tie.text, '',
    ...tie.rulings.length ? [html('button', { ariaLabel: t('event.pick-tie'), onclick: () => rule(tie) }, '✎')] : [],
    ...tie.match ? [button(t(tie.own ? 'page.open' : 'button.watch'), () => go({ match: tie.match }), tie.own ? 'primary' : '')] : [],
  )))] : [];
}

/** @param {Place} place @param {Go} go @param {AbortSignal} ended */
export function showEvent(place, go, ended) {
  const pass = site.signedIn || recall('pass:' + (place.match ?? ''));
  let shown = '', round = 0;
  const draw = (/** @type {Event} */ event) => {
    if (ended.aborted || shown === JSON.stringify(event)) return;
    shown = JSON.stringify(event);
    byId('title').textContent = document.title = event.title;
    const when = new Date(event.starts).toLocaleString(site.setup.language, { dateStyle: 'medium', timeStyle: 'short' });
    const start = event.starts ? ' ' + t('event.starts', { When: when }) : '';
    byId('main').replaceChildren(html('div', { className: 'home event' },
      html('p', { role: 'status' }, event.news, start, ...[...event.notes, event.terms].map(note => html('small', {}, note))),
      actions(event, send), standings(event, send), ...ties(event, send, go)));
  };
  /** @param {{round?: number}} change */
  async function send(change) {
    round = change.round ?? round;
    try {
      const event = await post('event', { event: place.event, pass, ...change, round });
      draw(event);
      return event;
    } catch (error) {
      toast(messageOf(error));
      return undefined;
    }
  }
  const polling = setInterval(() => void (document.hidden || send({})), pollEvery);
  ended.addEventListener('abort', () => clearInterval(polling));
  byId('main').replaceChildren();
  void send({});
}

/** The form for a new tournament. @param {() => {game: string, clock?: string}} chosen @param {Go} go */
export function newEvent(chosen, go) {
  const counts = (/** @type {number} */ most) => Array.from({ length: most }, (_, i) => String(i + 1));
  const form = html('form');
  form.append(
    html('label', {}, t('option.event-name'), html('input', { name: 'title', maxLength: 32 })),
    choice(t('option.format'), 'format', ['knockout', 'swiss', 'league'].map(format => [format, t('format.' + format)])),
    choice(t('option.best-of'), 'bestOf', counts(7).map(n => [n, n])),
    choice(t('option.rounds'), 'rounds', ['0', ...counts(15)].map(n => [n, n === '0' ? '–' : n])),
    html('label', {}, t('event.start'), html('input', { name: 'start', type: 'datetime-local' })),
    button(t('event.new'), () => {
      const { start, bestOf, rounds, ...rest } = Object.fromEntries(new FormData(form));
      const utc = typeof start === 'string' && start ? new Date(start).toISOString().slice(0, 16) : '';
      return post('event', { do: 'create', ...chosen(), ...rest, start: utc, bestOf: Number(bestOf), rounds: Number(rounds) })
        .then(({ id }) => go({ event: id }), (/** @type {unknown} */ error) => toast(messageOf(error)));
    }, 'primary'));
  return html('details', { className: 'settings' }, html('summary', {}, '🏆 ' + t('event.new')), form);
}

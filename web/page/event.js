// A tournament: its standings, each round's ties, and what its entrants and its host can do.
/** @import { Event as Tournament, EventEntrant, EventTie, Go, Place } from './types.js' */
import { ask } from './actions.js';
import { button, byId, choice, html, row, toast } from './dom.js';
import { iconButton } from './icons.js';
import { recall } from './memory.js';
import { clockPicker, gamePicker } from './play.js';
import { folded } from './sheet.js';
import { messageOf, post, site, t } from './site.js';

// Someone who waits for an opponent in an arena is told sooner.
const pollEvery = 5000, pollWhileWaiting = 2000;
const invitations = ['sign-up', 'check-in', 'join-arena', 'resume'];

/**
 * Answers with the tournament as it is afterwards, or with nothing if refused.
 * A question starts with an empty change, so that it is up to date.
 * @typedef {(change: object) => Promise<Tournament | undefined>} Send
 */

/** @param {Tournament} event @param {Send} send */
function actions({ can, questions, starts }, send) {
  const act = async (/** @type {string} */ ability) => {
    // The server refuses 'leave-sign-up' once the tournament has started, when leaving needs its question.
    if (!questions[ability]) return send({ do: ability === 'leave' ? 'leave-sign-up' : ability });
    const question = (await send({}))?.questions[ability];
    if (question && await ask(question, [['yes', t('button.' + ability)]])) return send({ do: ability });
    return undefined;
  };
  const invited = starts ? invitations : [...invitations, 'start'];
  const look = (/** @type {string} */ ability) => invited.includes(ability) ? 'primary' : '';
  const ordered = can.toSorted((a, b) => look(b).length - look(a).length);
  const buttons = ordered.map(ability => button(t('button.' + ability), () => act(ability), look(ability)));
  return html('div', { className: 'buttons' }, ...buttons);
}

/** @param {Tournament} event @param {Send} send */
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
        ? [iconButton('close', t('button.drop') + ': ' + entrant.name, () => drop(entrant))] : []))));
}

/** @param {Tournament} event @param {Send} send @param {Go} go */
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
    ...tie.rulings.length ? [iconButton('edit', t('event.pick-tie'), () => rule(tie), '')] : [],
    ...tie.match ? [button(t(tie.own ? 'page.open' : 'button.watch'), () => go({ match: tie.match }), tie.own ? 'primary' : '')] : [],
  )))] : [];
}

/** When it starts, or when an arena ends. @param {Tournament} event */
function timing({ starts, ends }) {
  const dateStyle = starts ? 'medium' : undefined;
  const When = new Date(starts || ends).toLocaleString(site.setup.language, { dateStyle, timeStyle: 'short' });
  return starts || ends ? ' ' + t(starts ? 'event.starts' : 'event.ends', { When }) : '';
}

/** What the viewer is doing in an arena. @param {Tournament} event @param {Go} go */
function ownPart({ waits, playing }, go) {
  if (playing) return [button(t('event.your-match'), () => go({ match: playing }), 'primary')];
  return waits ? [html('p', { role: 'status' }, t('event.waiting'))] : [];
}

/** @param {Place} place @param {Go} go @param {AbortSignal} ended */
export function showEvent(place, go, ended) {
  let pass = site.signedIn || recall('pass:' + (place.match ?? ''));
  let shown = '', round = 0, waiting = false, polling = 0;
  const draw = (/** @type {Tournament} */ event) => {
    if (ended.aborted || shown === JSON.stringify(event)) return;
    if (waiting && event.playing) {
      go({ match: event.playing });
      return;
    }
    shown = JSON.stringify(event);
    waiting = event.waits;
    byId('title').textContent = document.title = event.title;
    byId('main').replaceChildren(html('div', { className: 'home event' },
      html('p', { role: 'status' }, event.news, timing(event), ...[...event.notes, event.terms].map(note => html('small', {}, note))),
      ...ownPart(event, go), actions(event, send), standings(event, send), ...ties(event, send, go)));
  };
  /** @param {{round?: number}} change */
  async function send(change) {
    round = change.round ?? round;
    try {
      pass ||= (await post('join', { match: place.match })).pass; // a browser's sign-in sees a tournament through its seat
      const event = await post('event', { event: place.event, pass, ...change, round });
      draw(event);
      return event;
    } catch (error) {
      toast(messageOf(error));
      return undefined;
    }
  }
  async function poll() {
    if (!document.hidden || !shown) await send({});
    if (!ended.aborted) polling = setTimeout(() => void poll(), waiting ? pollWhileWaiting : pollEvery);
  }
  ended.addEventListener('abort', () => clearTimeout(polling));
  byId('main').replaceChildren();
  void poll();
}

/** A start as the server reads it. One that repeats keeps to this device's time zone. @param {string} local @param {boolean} weekly */
function startOf(local, weekly) {
  if (!local) return '';
  const moment = new Date(local);
  if (!weekly) return moment.toISOString().slice(0, 16) + 'Z';
  const day = moment.toLocaleDateString('en', { weekday: 'long' });
  return `every ${day} ${local.slice(11, 16)} ${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
}

/** The time a week from now, as a datetime-local input writes it. */
function inAWeek() {
  const then = new Date();
  then.setDate(then.getDate() + 7);
  return new Date(then.getTime() - then.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** The form for a new tournament. @param {Go} go */
export function newEvent(go) {
  const counts = (/** @type {number} */ most) => Array.from({ length: most }, (_, i) => String(i + 1));
  const start = html('input', { name: 'start', type: 'datetime-local' });
  const bestOf = choice(t('option.best-of'), 'bestOf', counts(7).map(n => [n, n]));
  const rounds = choice(t('option.rounds'), 'rounds', ['0', ...counts(15)].map(n => [n, n === '0' ? t('page.automatic') : n]));
  const minutes = choice(t('option.length'), 'minutes', ['15', '30', '45', '60', '90', '120', '180'].map(n => [n, n + ' min']), '60');
  const repeats = choice(t('event.repeats'), 'repeats', [['', t('event.once')], ['weekly', t('event.every-week')]]);
  const form = html('form');
  // What does not apply is out of sight, and out of the form's data.
  form.onchange = () => {
    const data = new FormData(form), format = data.get('format');
    start.max = data.get('repeats') ? inAWeek() : ''; // a series begins on the next such day
    const applies = new Map([
      [bestOf, format !== 'arena'], [rounds, format === 'swiss'], [minutes, format === 'arena'], [repeats, start.value !== ''],
    ]);
    for (const [label, shown] of applies) {
      label.style.display = shown ? '' : 'none';
      label.querySelector('select')?.toggleAttribute('disabled', !shown);
    }
  };
  form.append(gamePicker(), clockPicker(),
    html('label', {}, t('option.event-name'), html('input', { name: 'title', maxLength: 32 })),
    choice(t('option.format'), 'format', ['knockout', 'swiss', 'league', 'arena'].map(format => [format, t('format.' + format)])),
    bestOf, rounds, minutes, html('label', {}, t('event.start'), start), repeats,
    button(t('event.new'), () => {
      form.dispatchEvent(new Event('change'));
      if (!form.reportValidity()) return undefined;
      const data = new FormData(form), number = (/** @type {string} */ name) => Number(data.get(name));
      const word = (/** @type {string} */ name) => /** @type {string} */ (data.get(name));
      const wish = {
        title: word('title'), format: word('format'), start: startOf(start.value, data.get('repeats') === 'weekly'),
        bestOf: number('bestOf'), rounds: number('rounds'), minutes: number('minutes'),
      };
      return post('event', { do: 'create', game: word('game'), clock: word('clock'), ...wish })
        .then(({ id }) => go({ event: id }), (/** @type {unknown} */ error) => toast(messageOf(error)));
    }, 'primary'));
  form.dispatchEvent(new Event('change'));
  return folded('trophy', t('event.new'), form);
}

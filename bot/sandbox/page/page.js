// Follows one channel as one user, and sends what is typed.
/** @import { Channel, State } from './types.js' */
import { followActivity, openActivity } from './activity.js';
import { byId, element } from './dom.js';
import { relative } from './markup.js';
import { article } from './messages.js';
import { drawMishaps } from './mishaps.js';
import { act, moveSeat, nextState, seat, upload } from './server.js';
import { fileOption, suggestions } from './suggest.js';

const box = /** @type {HTMLInputElement} */ (byId('line'));
const picker = /** @type {HTMLInputElement} */ (byId('file'));
const offline = 'The sandbox does not answer. Is it still running?';
/** @type {State | undefined} */
let latest;
let following = new AbortController();

/** @param {'user' | 'channel'} kind @param {{id: string, label: string}[]} items @param {string} chosen */
function tabs(kind, items, chosen) {
  const nav = byId(kind + 's');
  const look = JSON.stringify([items, chosen]);
  if (nav.dataset.look === look) return;
  nav.dataset.look = look;
  const focused = nav.contains(document.activeElement);
  const buttons = items.map(({ id, label }) =>
    element('button', { ariaPressed: String(id === chosen), onclick: () => follow({ [kind]: id }) }, label));
  nav.replaceChildren(...buttons);
  const current = buttons.find(button => button.ariaPressed === 'true');
  current?.scrollIntoView({ inline: 'nearest', block: 'nearest' });
  if (focused) current?.focus();
}

/** @param {Channel} c @param {Channel[]} all */
function channelLabel(c, all) {
  if (c.parent_id) return (c.locked ? '🔒 ' : '🧵 ') + c.name;
  if (!c.guild_id) return (c.absent ? '👥 ' : '✉️ ') + c.name;
  const servers = [...new Set(all.map(other => other.guild_id))];
  return `${'AB'.charAt(servers.indexOf(c.guild_id))} · #${c.name}`;
}

/** @param {State} state @param {AbortSignal} signal */
async function draw(state, signal) {
  const articles = await Promise.all(state.messages.map(message => article(message, state)));
  if (signal.aborted) return;
  if (seat.get('user') !== state.user || seat.get('channel') !== state.channel) moveSeat({ user: state.user, channel: state.channel });
  tabs('user', state.users.filter(u => !u.bot).map(u => ({ id: u.id, label: (u.admin ? '👑 ' : '👤 ') + u.global_name })), state.user);
  tabs('channel', state.channels.map(c => ({ id: c.id, label: channelLabel(c, state.channels) })), state.channel);
  drawMishaps(state);
  followActivity(state);
  const list = byId('messages');
  for (const node of [...list.children]) if (!articles.some(kept => kept === node)) node.remove();
  articles.forEach((node, i) => list.children[i] === node || list.insertBefore(node, list.children[i] ?? null));
}

/** @param {{user?: string, channel?: string}} change */
async function follow(change) {
  following.abort();
  const { signal } = following = new AbortController();
  moveSeat(change);
  for (let seen = -1; !signal.aborted;) {
    try {
      latest = await nextState(seen, signal);
      seen = latest.changes;
      if (byId('problem').textContent === offline) byId('problem').textContent = '';
      await draw(latest, signal);
    } catch (error) {
      if (error instanceof DOMException && error.name === 'AbortError') return;
      byId('problem').textContent = offline;
      seen = -1;
      await new Promise(resume => setTimeout(resume, 1000));
    }
  }
}

async function suggest() {
  const line = box.value;
  byId('attach').hidden = !latest || !fileOption(line, latest);
  const offers = latest ? await suggestions(line, latest) : [];
  if (line !== box.value) return;
  byId('suggestions').replaceChildren(...offers.map(offer =>
    element('button', { onclick: () => type(offer.line) }, offer.label + ' ', element('span', { className: 'small' }, offer.note))));
}

/** @param {string} line */
function type(line) {
  box.value = line;
  box.focus();
  return suggest();
}

/** @param {string} line */
async function send(line) {
  if (!await act({ line })) return;
  box.value = '';
  byId('attach').hidden = true;
  byId('suggestions').replaceChildren();
  byId('scroller').scrollTop = 0;
}

async function attach() {
  const file = picker.files?.[0], option = latest && fileOption(box.value, latest);
  const name = file && option && await upload(file);
  picker.value = ''; // so that the same file can be picked again
  if (name) await type(`${box.value.replace(new RegExp(` ${option}:\\S*`), '').trimEnd()} ${option}:${name} `);
}

byId('attach').onclick = () => picker.click();
picker.onchange = attach;
byId('launcher').onclick = () => latest && openActivity(latest);
box.oninput = suggest;
box.addEventListener('keydown', event => {
  const first = byId('suggestions').querySelector('button');
  if (event.key !== 'Tab' || event.shiftKey || !first) return;
  event.preventDefault();
  first.click();
});
byId('box').onsubmit = event => {
  event.preventDefault();
  return send(box.value);
};
byId('scroller').onclick = ({ target }) => {
  const { channel, line } = target instanceof HTMLElement ? target.dataset : {};
  if (channel && channel !== latest?.channel) void follow({ channel });
  if (line) void send(line);
};
setInterval(() => {
  for (const time of document.querySelectorAll('time')) time.textContent = relative(time.dateTime);
}, 1000);
void follow({});

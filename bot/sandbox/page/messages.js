// Draws messages with their pictures and controls.
/** @import { Attachment, Control, Message, State } from './types.js' */
import { openActivity } from './activity.js';
import { byId, element } from './dom.js';
import { markup } from './markup.js';
import { act, meddle } from './server.js';

const launch = 12;

/** @param {Message} message @param {Control} c @param {State} state */
function control(message, c, state) {
  const press = async (/** @type {string[]} */ values) => {
    const answer = await act({ message: message.id, control: c.custom_id, values });
    if (answer?.type !== launch) return;
    if (answer.opens) openActivity(state);
    else byId('problem').textContent = 'This Activity is not available to you.';
  };
  if (!c.options) {
    const label = [c.emoji?.name, c.label].filter(Boolean).join(' ');
    return element('button', { className: `style-${c.style ?? 2}`, disabled: !!c.disabled, onclick: () => press([]) }, label);
  }
  const select = element('select', { disabled: !!c.disabled },
    element('option', { disabled: true, selected: true }, c.placeholder ?? ''),
    ...c.options.map(o => element('option', { value: o.value, selected: !!o.default }, o.label)));
  select.onchange = () => press([select.value]);
  return select;
}

/** @param {Message} message @param {Attachment} file @param {number} n */
async function attachment(message, file, n) {
  const src = `/files/${message.id}/${n}?${message.edits}`;
  if (!/\.(png|gif)$/.test(file.name)) return element('a', { href: src, download: file.name }, '📄 ' + file.name);
  const image = element('img', { src, alt: file.alt });
  await image.decode().catch(() => null); // so that the old picture stays until the new one is there
  return image;
}

/** @param {Message} message @param {State} state */
export async function article(message, state) {
  const look = `${message.edits} ${state.user}`;
  const old = document.getElementById('m' + message.id);
  if (old?.dataset.look === look) return old;
  const files = await Promise.all((message.files ?? []).map((file, n) => attachment(message, file, n)));
  const rows = (message.components ?? []).map(row => row.components.map(c => control(message, c, state)));
  const className = message.only ? 'private' : message.pinged?.includes(state.user) ? 'pinged' : '';
  const node = element('article', { id: 'm' + message.id, className },
    element('button', { className: 'delete', ariaLabel: message.only ? 'Dismiss this message' : 'Delete this message',
      onclick: () => meddle({ delete: message.id }) }, message.only ? 'Dismiss' : '🗑️'),
    element('p', { className: 'small' }, message.only ? 'Kickabout · only you can see this' : 'Kickabout'),
    ...markup(message.content, state),
    element('div', { className: 'files' }, ...files),
    ...rows.map(row => element('div', { className: 'row' }, ...row)));
  node.dataset.look = look;
  return node;
}

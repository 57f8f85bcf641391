import { element, markup, relative } from './markup.js';
import { suggestions } from './suggest.js';

const byId = id => document.getElementById(id);
let state = { user: '', channel: '', commands: [] };
let following = new AbortController();

const seat = () => new URLSearchParams({ user: state.user, channel: state.channel });

async function act(body) {
  const response = await fetch('/act?' + seat(), { method: 'POST', body: JSON.stringify(body) });
  const problem = response.ok ? '' : await response.text();
  if (!body.suggest) byId('problem').textContent = problem;
  return problem ? null : response.json();
}

function control(message, c) {
  const press = values => act({ message: message.id, control: c.custom_id, values });
  if (c.type === 2) {
    const label = [c.emoji?.name, c.label].filter(Boolean).join(' ');
    return element('button', { className: 'style-' + c.style, disabled: !!c.disabled, onclick: () => press([]) }, label);
  }
  return element('select', { disabled: !!c.disabled, onchange: event => press([event.target.value]) },
    element('option', { disabled: true, selected: true }, c.placeholder ?? ''),
    ...c.options.map(o => element('option', { value: o.value, selected: !!o.default }, o.label)));
}

async function attachment(message, file, n) {
  const src = `/files/${message.id}/${n}?${message.edits}`;
  if (file.name.endsWith('.txt')) return element('a', { href: src, download: file.name }, '📄 ' + file.name);
  const image = element('img', { src, alt: file.alt });
  await image.decode().catch(() => {}); // so that the old picture stays until the new one is there
  return image;
}

async function article(message) {
  const old = byId('m' + message.id);
  if (old?.edits === message.edits && old.viewer === state.user) return old;
  const files = await Promise.all((message.files ?? []).map((file, n) => attachment(message, file, n)));
  const className = message.only ? 'private' : message.pinged?.includes(state.user) ? 'pinged' : '';
  return element('article', { id: 'm' + message.id, edits: message.edits, viewer: state.user, className },
    element('p', { className: 'small' }, message.only ? 'Kickabout · only you can see this' : 'Kickabout'),
    ...markup(message.content, state.users),
    element('div', { className: 'files' }, ...files),
    ...(message.components ?? []).map(row => element('div', { className: 'row' }, ...row.components.map(c => control(message, c)))));
}

function tabs(id, items, key, label) {
  const focused = byId(id).contains(document.activeElement);
  byId(id).replaceChildren(...items.map(item =>
    element('button', { ariaPressed: item.id === state[key], onclick: () => follow({ [key]: item.id }) }, label(item))));
  if (focused) byId(id).querySelector('[aria-pressed=true]').focus();
}

async function draw(signal) {
  const articles = await Promise.all(state.messages.map(article));
  if (signal.aborted) return;
  tabs('users', state.users.filter(u => !u.bot), 'user', u => '👤 ' + u.global_name);
  tabs('channels', state.channels, 'channel', c => (c.parent ? '🧵 ' : c.name === 'Kickabout' ? '✉️ ' : '# ') + c.name);
  const list = byId('messages');
  [...list.children].filter(node => !articles.includes(node)).forEach(node => node.remove());
  articles.forEach((node, i) => list.children[i] === node || list.insertBefore(node, list.children[i] ?? null));
}

async function follow(change) {
  following.abort();
  const { signal } = following = new AbortController();
  state = { ...state, ...change, changes: -1 };
  while (!signal.aborted) {
    try {
      state = await (await fetch(`/state?${seat()}&after=${state.changes}`, { signal })).json();
      await draw(signal);
    } catch {
      if (signal.aborted) return;
      byId('problem').textContent = 'The sandbox does not answer. Is it still running?';
      await new Promise(resume => setTimeout(resume, 1000));
    }
  }
}

async function suggest() {
  const line = byId('line').value;
  const offers = await suggestions(line, state, async suggest => (await act({ suggest }))?.choices ?? []);
  if (line !== byId('line').value) return;
  byId('suggestions').replaceChildren(...offers.map(([next, label, note]) =>
    element('button', { onclick: () => type(next) }, label + ' ', element('span', { className: 'small' }, note))));
}

function type(line) {
  byId('line').value = line;
  byId('line').focus();
  suggest();
}

async function send(line) {
  if (!await act({ line })) return;
  byId('line').value = '';
  byId('suggestions').replaceChildren();
  byId('scroller').scrollTop = 0;
}

byId('line').oninput = suggest;
byId('line').onkeydown = event => {
  const first = byId('suggestions').firstChild;
  if (event.key !== 'Tab' || event.shiftKey || !first) return;
  event.preventDefault();
  first.click();
};
byId('box').onsubmit = event => {
  event.preventDefault();
  send(byId('line').value);
};
byId('scroller').onclick = ({ target }) => {
  const channel = target.closest('a')?.channel;
  if (channel && channel !== state.channel) follow({ channel });
  if (target.dataset.line) send(target.dataset.line);
};
setInterval(() => document.querySelectorAll('time').forEach(time => { time.textContent = relative(time.unix); }), 1000);
follow({});

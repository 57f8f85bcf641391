// Discord's markup as DOM nodes. Text never passes through HTML.

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const inline = /\\(?<escaped>.)|\*\*(?<bold>(?:\\.|.)+?)\*\*|`(?<code>[^`]+)`|<@(?<user>\d+)>|<t:(?<time>\d+):R>|(?:\[(?<label>(?:\\.|[^\]])+)\]\()?https:\/\/discord\.com\/channels\/[^/]+\/(?<channel>\d+)\/?(?<message>\d*)\)?/gu;

export function relative(unix) {
  const seconds = unix - Date.now() / 1000;
  const [unit, size] = [['day', 86400], ['hour', 3600], ['minute', 60]].find(([, size]) => Math.abs(seconds) > 1.5 * size) ?? ['second', 1];
  return new Intl.RelativeTimeFormat('en').format(Math.round(seconds / size), unit);
}

function spans(text, users) {
  const nodes = [];
  let from = 0;
  for (const { 0: whole, index, groups: found } of text.matchAll(inline)) {
    nodes.push(text.slice(from, index));
    from = index + whole.length;
    if (found.escaped) nodes.push(found.escaped);
    else if (found.bold) nodes.push(element('strong', {}, ...spans(found.bold, users)));
    else if (found.code) nodes.push(element('code', {}, found.code));
    else if (found.user) nodes.push(element('span', { className: 'mention' }, '@' + users.find(u => u.id === found.user)?.global_name));
    else if (found.time) nodes.push(element('time', { unix: found.time }, relative(found.time)));
    else nodes.push(element('a', { href: '#m' + found.message, channel: found.channel }, ...spans(found.label ?? 'message ›', users)));
  }
  return [...nodes, text.slice(from)];
}

const blocks = { '## ': ['h2', ''], '### ': ['h3', ''], '-# ': ['p', 'small'], '': ['p', ''] };

export function markup(content, users) {
  return content.split('\n').map(line => {
    const prefix = Object.keys(blocks).find(start => line.startsWith(start));
    const [tag, className] = blocks[prefix];
    return element(tag, { className }, ...spans(line.slice(prefix.length).replace(/^- /, '• '), users));
  });
}

// Discord's markup as DOM nodes.
/** @import { State } from './types.js' */
import { element } from './dom.js';

const inline = new RegExp([
  /\\(?<escaped>.)/, /\*\*(?<bold>(?:\\.|.)+?)\*\*/, /`(?<code>[^`]+)`/, /<@(?<user>\d+)>/,
  /<t:(?<time>\d+):(?<style>[RfFt])>/, /~~(?<struck>.+?)~~/,
  /<@&(?<role>\d+)>/, /<#(?<room>\d+)>/, /\[(?<title>[^\]]+)\]\(<(?<url>https?:[^>]+)>\)/,
  /<(?<bare>https?:[^>]+)>/, /(?:\[(?<label>[^\]]+)\]\()?https:\/\/discord\.com\/channels\/[^/]+\/(?<channel>\d+)\/?(?<message>\d*)\)?/,
].map(part => part.source).join('|'), 'gu');

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const units = [['day', 86400], ['hour', 3600], ['minute', 60]];

/** @param {string} moment */
export function relative(moment) {
  const seconds = (Date.parse(moment) - Date.now()) / 1000;
  const [unit, size] = units.find(([, length]) => Math.abs(seconds) > 1.5 * length) ?? ['second', 1];
  return new Intl.RelativeTimeFormat('en').format(Math.round(seconds / size), unit);
}

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const timeStyles = {
  t: { timeStyle: 'short' }, f: { dateStyle: 'long', timeStyle: 'short' }, F: { dateStyle: 'full', timeStyle: 'short' },
};

/** @param {string} sign @param {string | undefined} name */
const mention = (sign, name) => element('span', { className: 'mention' }, sign + (name ?? 'unknown'));

/** @param {Record<string, string | undefined>} found @param {State} state @returns {Node | string} */
function span(found, state) {
  if (found.escaped) return found.escaped;
  if (found.bold) return element('strong', {}, ...spans(found.bold, state));
  if (found.struck) return element('s', {}, ...spans(found.struck, state));
  if (found.code) return element('code', {}, found.code);
  if (found.user) return mention('@', state.users.find(u => u.id === found.user)?.global_name);
  if (found.role) return mention('@', state.roles.find(r => r.id === found.role)?.name);
  if (found.room) return mention('#', state.channels.find(c => c.id === found.room)?.name);
  if (found.time) {
    const dateTime = new Date(1000 * Number(found.time)).toISOString();
    const style = timeStyles[found.style ?? ''];
    return style ? new Date(dateTime).toLocaleString('en', style) : element('time', { dateTime }, relative(dateTime));
  }
  const href = found.url ?? found.bare;
  if (href) return element('a', { href, target: '_blank', rel: 'noreferrer' }, found.title ?? href);
  // As in Discord, a link's label takes no escapes.
  const link = element('a', { href: '#m' + (found.message ?? '') }, found.label ?? 'message ›');
  link.dataset.channel = found.channel;
  return link;
}

/** @param {string} text @param {State} state */
function spans(text, state) {
  const nodes = [];
  let from = 0;
  for (const { 0: whole, index, groups } of text.matchAll(inline)) {
    nodes.push(text.slice(from, index), span(groups ?? {}, state));
    from = index + whole.length;
  }
  return [...nodes, text.slice(from)];
}

/** @type {['# ' | '## ' | '### ' | '-# ', 'h2' | 'h3' | 'p', string][]} */
const blocks = [['# ', 'h2', ''], ['## ', 'h2', ''], ['### ', 'h3', ''], ['-# ', 'p', 'small']];

/** @param {string} content @param {State} state */
export function markup(content, state) {
  return content.split('\n').map(line => {
    const [prefix, tag, className] = blocks.find(([start]) => line.startsWith(start)) ?? ['', 'p', ''];
    return element(tag, { className }, ...spans(line.slice(prefix.length).replace(/^- /, '• '), state));
  });
}

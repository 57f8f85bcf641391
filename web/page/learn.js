// What a newcomer is given besides the board: the rules, and tips in a first match.
/** @import { Game, Go, State } from './types.js' */
import { sheet } from './actions.js';
import { html } from './dom.js';
import { icon } from './icons.js';
import { recall, remember } from './memory.js';
import { shape } from './shapes.js';
import { site, t } from './site.js';

/** The server does not know a guest again, so their browser keeps which match was their first.
 * @param {State} state @param {string} match @param {boolean} turned */
export function tipFor({ tip, turnedTip, game, players }, match, turned) {
  const words = (turned ? turnedTip : tip) ?? '';
  if (!words || !players.some(player => player.own && player.role === 'guest')) return words;
  if (!recall('first:' + game)) remember('first:' + game, match);
  return recall('first:' + game) === match ? words : '';
}

/** The catalog marks what is bold as chat does. @param {string} text */
const marked = text => text.replace(/^- /, '').split('**').map((part, i) => i % 2 ? html('b', {}, part) : part);

/** @param {State} state @param {Game} board @param {Go | undefined} go to the lessons @param {AbortSignal} ended */
export function showRules({ game, options }, board, go, ended) {
  const { texts } = site.setup;
  const [aim = '', ...rules] = (texts['page.rules-' + game] ?? t(game + '.help')).split('\n');
  const variants = options.flatMap(value => texts[`${game}.variant-${value}`] ?? []);
  const signs = (board.legend?.() ?? []).map(([sign, meaning]) =>
    html('p', { className: 'sign' }, shape('svg', { viewBox: '-20 -20 40 40', 'aria-hidden': 'true' }, sign), meaning));
  const learn = () => go?.({ puzzle: true, learn: true, game });
  sheet(t(game + '.name'), [
    html('p', {}, html('b', {}, aim)), html('ul', {}, ...[...rules, ...variants].map(rule => html('li', {}, ...marked(rule)))), ...signs,
    html('small', {}, t('page.how-' + game)),
    ...go ? [html('button', { className: 'primary', onclick: learn }, icon('learn'), t('page.to-lessons'))] : [],
  ], ended);
}

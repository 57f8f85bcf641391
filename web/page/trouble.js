// Says that the server is out of reach, and offers to go on without it.
/** @import { Match } from './match.js' */
/** @import { Go } from './types.js' */
import { button, byId, html } from './dom.js';
import { isKept } from './install.js';
import { once } from './sheet.js';
import { copyOf } from './shelf.js';
import { site, t } from './site.js';

/** @param {string} id a match of the server's against the AI @param {Go} go */
export const carryOn = (id, go) => once(async () => go(await (await import('./offline/begin.js')).carryOn(id)));

/** @param {Match} match */
export function showTrouble(match) {
  const banner = byId('offline'), { line, place, go } = match;
  if (!line.troubled || line.local) return banner.replaceChildren();
  if (banner.textContent) return;
  const canGoOn = !!place.puzzle || !!copyOf(place.match), keepsMoves = match.state?.status === 'running' && !canGoOn;
  banner.append(t(keepsMoves ? 'page.offline' : 'offline.status'));
  const waiting = html('p', { className: 'dead-end' }, t('offline.waiting'), button(t('page.home'), () => go({})));
  if (!match.state) byId('main').replaceChildren(waiting);
  const goOn = () => {
    site.unreachable = true;
    return place.match ? carryOn(place.match, go) : go(place, true);
  };
  if (!canGoOn) return;
  void isKept().then(kept => kept && banner.childNodes.length === 1 && banner.append(button(t('offline.carry-on'), goOn)));
}

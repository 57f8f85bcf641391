// Keeps an eye on a seek while its player is elsewhere on the page. A seek that no page shows meets nobody.
/** @import { Go, State } from './types.js' */
import { Connection } from './connection.js';
import { byId, toast } from './dom.js';
import { browserKey, recall } from './memory.js';
import { labelled } from './sheet.js';
import { messageOf, post, site, t } from './site.js';
import { sound } from './sound.js';

let watch = new AbortController(), watched = '';

/** @param {string | undefined} match the one that the page now shows itself */
export function stopWatching(match) {
  if (match !== watched) return;
  watched = '';
  watch.abort();
  byId('found').replaceChildren();
}

/** @param {string} match the seek @param {Go} go */
export function watchSeek(match, go) {
  if (match === watched) return;
  stopWatching(watched);
  watched = match;
  watch = new AbortController();
  const changed = (/** @type {State | undefined} */ state) => {
    if (!state || state.status === 'open') return;
    watch.abort();
    if (state.status !== 'running' && !state.can.includes('follow')) return toast(state.note);
    sound('turn', 0);
    byId('found').append(labelled('play', t('seek.found'), () => go({ match }), 'primary'));
  };
  const hello = { match, pass: site.signedIn || recall('pass:' + match), language: site.setup.language, browser: browserKey() };
  new Connection(hello, { changed, refused: ({ text }) => toast(text) }, watch.signal);
}

/** @param {string} match the seek @param {string} game @param {Go} go */
export function playMeanwhile(match, game, go) {
  watchSeek(match, go);
  return post('create', { game, against: 'ai', level: recall('level:' + game), name: recall('name') })
    .then(go, (/** @type {unknown} */ error) => toast(messageOf(error)));
}

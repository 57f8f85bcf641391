// Keeps an eye on a seek while its player passes the time against the AI.
/** @import { Go, State } from './types.js' */
import { Connection } from './connection.js';
import { button, byId, toast } from './dom.js';
import { recall } from './memory.js';
import { messageOf, post, site, t } from './site.js';
import { sound } from './sound.js';

let watch = new AbortController();

function stopWatching() {
  watch.abort();
  byId('found').replaceChildren();
}

/** @param {string} match the seek @param {string} game @param {Go} go */
export function playMeanwhile(match, game, go) {
  stopWatching();
  watch = new AbortController();
  const changed = (/** @type {State | undefined} */ state) => {
    if (!state || state.status === 'open') return;
    stopWatching();
    if (state.status !== 'running' && !state.can.includes('follow')) return toast(state.note);
    sound('turn', 0);
    byId('found').append(button(t('seek.found') + ' ▶', () => {
      stopWatching();
      go({ match });
    }, 'primary'));
  };
  const hello = { match, pass: site.signedIn || recall('pass:' + match), language: site.setup.language };
  new Connection(hello, { changed, refused: ({ text }) => toast(text) }, watch.signal);
  return post('create', { game, against: 'ai', level: recall('level:' + game), name: recall('name') })
    .then(go, (/** @type {unknown} */ error) => toast(messageOf(error)));
}

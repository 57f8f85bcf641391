// What the home page shows: the server's answer with the matches that this device holds, or with no server those alone.
/** @import { Hall, Listed } from './types.js' */
import { isKept, renewIfOutdated } from './install.js';
import { recallShared, remember } from './memory.js';
import { allHeld, bringFinished, noteSettings, ownSettings, passed, pruneCopies, shareLessons } from './shelf.js';
import { afterSignOut, post, shortWait, site } from './site.js';

/** A match of the guest whose key the browser has kept aside names that key.
 * @typedef {Listed & {browser?: string, local?: boolean}} Own */
/** @typedef {Hall & {own: Own[], finished: Own[], offline?: boolean, lacking?: string[]}} Shown */

/** @param {number} patience @returns {Promise<Shown>} */
async function askServer(patience) {
  if (!site.unreachable) await bringFinished().catch(() => null); // they stay, for the next time
  const hall = await post('lobby', {}, patience), browser = site.signedIn ? '' : recallShared('aside');
  renewIfOutdated(hall.release);
  if (hall.you.known) remember('name', hall.you.settings.name);
  noteSettings(hall.you);
  const aside = browser ? await post('lobby', { browser }).catch(() => undefined) : undefined;
  const both = (/** @type {'own' | 'finished'} */ list) => [...hall[list], ...aside?.[list].map(match => ({ ...match, browser })) ?? []];
  pruneCopies(both('own'));
  await Promise.allSettled(hall.courses.map(shareLessons));
  return { ...hall, own: both('own'), finished: both('finished') };
}

/** @param {Shown} hall @returns {Shown} */
function withHeld(hall) {
  const matches = allHeld().map(({ listed }) => ({ ...listed, local: true }));
  const running = matches.filter(({ status }) => status === 'running');
  const own = [...running, ...hall.own].sort((a, b) => Number(b.awaits) - Number(a.awaits));
  return { ...hall, own, finished: [...matches.filter(match => !running.includes(match)), ...hall.finished] };
}

export const offlineHall = async () => withHeld({
  lacking: await (await import('./offline/files.js')).gamesLacking(),
  offline: true, release: '', you: { account: false, known: false, display: '', settings: ownSettings() },
  courses: site.setup.games.map(({ kind, lessons }) => ({ game: kind, passed: passed(kind).length, total: lessons })),
  own: [], finished: [], puzzles: [], seeks: [], public: [], programs: [],
});

/** @param {boolean} hasty the page is waiting for it */
export async function readHall(hasty) {
  const kept = await isKept(), wasOffline = site.unreachable;
  try {
    const hall = await afterSignOut(() => askServer(kept && hasty ? shortWait : 0));
    return withHeld(wasOffline && allHeld().some(match => match.finished) ? await askServer(0) : hall);
  } catch (error) {
    if (kept && site.unreachable) return offlineHall();
    throw error;
  }
}

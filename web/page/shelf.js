// What the browser holds of play with no server, and how that reaches the server later.
/** @import { Held, Listed, Portable, Settings, Shelved, State } from './types.js' */
import { keeps } from './install.js';
import { forget, namesWith, recallShared, remember } from './memory.js';
import { Failure, post, shortWait } from './site.js';

/** @param {string} name @returns {unknown} */
const read = name => JSON.parse(recallShared(name) || 'null');

/** A match that lives on this device. @param {string | undefined} id */
export const held = id => keeps && id ? /** @type {Held | null} */ (read('held:' + id)) : null;

/** The latest come first. */
export const allHeld = () => namesWith('held:').flatMap(id => held(id) ?? []).sort((a, b) => b.at - a.at);

/** Throws if the browser has no room, so that no move is shown that is not kept. @param {Shelved} shelved @param {string} saved */
export function hold(shelved, saved) {
  localStorage.setItem('held:' + shelved.listed.id, JSON.stringify({ ...shelved, saved, at: Date.now() }));
}

/** A match of the server's against the AI as it was last seen, and the copy that has been made of that.
 * @typedef {{id: string, game: string, names: string[], portable: Portable, made?: string}} Copy */

/** @param {string | undefined} id */
export const copyOf = id => keeps && id ? /** @type {Copy | null} */ (read('copy:' + id)) : null;

export const allCopies = () => namesWith('copy:').flatMap(id => copyOf(id) ?? []);

/** @param {Copy} copy */
export const keepCopy = copy => remember('copy:' + copy.id, JSON.stringify(copy));

/** @param {string} id @param {State} state */
export function noteCopy(id, { copy, game, players }) {
  if (!copy || !keeps) return forget('copy:' + id);
  if (copyOf(id)?.portable.record === copy.record) return;
  keepCopy({ id, game, portable: copy, names: players.filter(player => !player.own).map(player => player.name) });
}

/** Lets go of those that have ended elsewhere. @param {Listed[]} running the server's */
export function pruneCopies(running) {
  for (const id of namesWith('copy:')) if (!running.some(match => match.id === id)) forget('copy:' + id);
}

/** @param {string} game */
export const passed = game => /** @type {string[] | null} */ (read('passed:' + game)) ?? [];

/** @param {string} game @param {string[]} names */
export const pass = (game, names) => remember('passed:' + game, JSON.stringify([...new Set([...passed(game), ...names])]));

/** @returns {Settings} */
export function ownSettings() {
  const known = /** @type {Settings | null} */ (read('settings')) ?? { name: '', shirt: '', hints: true, autoRoll: false, fastAI: false };
  return { ...known, name: recallShared('name') || known.name };
}

/** @param {{display: string, settings: Settings}} you */
export function noteSettings({ display, settings }) {
  if (keeps) remember('settings', JSON.stringify({ ...settings, name: settings.name || display }));
}

/** Hands the finished matches to the server, and lets go of each that it has taken. One that it will never take stays here. */
export async function bringFinished() {
  for (const match of allHeld().reverse()) {
    if (!match.finished || match.stays) continue;
    try {
      await post('bring', { key: match.key, finished: match.finished, name: recallShared('name') }, 3 * shortWait);
      forget('held:' + match.listed.id);
    } catch (error) {
      if (!(error instanceof Failure) || error.later || error.cause === 'signed-out') throw error;
      remember('held:' + match.listed.id, JSON.stringify({ ...match, stays: true }));
    }
  }
}

/** Lessons count wherever they were passed. @param {{game: string, passed: number, names?: string[]}} course the server's */
export async function shareLessons(course) {
  const { game, names = [] } = course;
  if (!keeps) return;
  pass(game, names);
  if (passed(game).length === names.length) return;
  const joined = await post('pass-lessons', { game, passed: passed(game), name: recallShared('name') });
  course.passed = joined.passed;
  remember('passed:' + game, JSON.stringify(joined.names ?? [])); // without any that the server no longer has
}

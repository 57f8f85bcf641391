// Tells the server which turns the player has had in sight, so that none of their devices is notified of those.
/** @import { Connection } from './connection.js' */
/** @import { State } from './types.js' */
import { recallShared } from './memory.js';

/** Loads the code for pushes only in a browser that takes them. @param {(push: typeof import('./push.js')) => unknown} work */
export function withPush(work) {
  if (recallShared('push')) import('./push.js').then(work).catch(() => null); // the next occasion tries again
}

/** The last turn that each line has reported. @type {WeakMap<Connection, number>} */
const reported = new WeakMap();

/** A page that comes back into sight is sent the state again. @param {Connection} line @param {State} state */
export async function reportSight(line, { status, players, mover, turn }) {
  const { match } = line.hello, isNews = !reported.has(line) || mover >= 0 && reported.get(line) !== turn;
  if (!match || document.hidden || status !== 'running' || !players.some(player => player.own) || !isNews) return;
  reported.set(line, turn);
  withPush(push => push.dismiss(match));
  if (!(await line.ask('seen')).key) reported.delete(line);
}

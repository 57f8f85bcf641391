// The server's plain routes, and the texts that it gives.
/** @import { Form, Problem, Routes, Setup } from './types.js' */
import { isolate, toast } from './dom.js';
import { browserKey, recall, recallShared, remember, signOut } from './memory.js';

export const site = {
  /** @type {Setup} */
  setup: { language: '', languages: {}, texts: {}, games: [], publicURL: '', application: '', clocks: [], shirts: [] },
  /** The pass of a user who has signed in through the Activity. */
  signedIn: '',
  /** The last request has had no answer. */
  unreachable: !navigator.onLine,
};

addEventListener('offline', () => site.unreachable = true);

/** In milliseconds: how long to wait for the server where the page can do without. */
export const shortWait = 3000;

/** A request's failure, whose message can be shown. Its cause is the problem's code. */
export class Failure extends Error {
  /** @param {Problem | undefined} problem */
  constructor(problem) {
    super(problem?.text ?? site.setup.texts['offline.needed'] ?? 'Offline', { cause: problem?.code });
    /** The same request may get through another time. */
    this.later = !problem || !!problem.later;
  }
}

export const locale = () => recall('language') || navigator.language;

/** The first of some names that the user agent holds. @param {string} names */
const agent = names => names.split(' ').find(name => navigator.userAgent.replace('Edg/', 'Edge').includes(name)) ?? [];

/** What this browser is called in its owner's list of sign-ins. */
const device = [agent('Edge Firefox Chrome Safari'), agent('iPhone iPad Android Windows Mac Linux')].flat().join(' · ');

/** @param {string} key @param {Record<string, string | number>} values */
export function t(key, values = {}) {
  return (site.setup.texts[key] ?? key).replace(/\{\.(\w+)\}/g, (_, /** @type {string} */ name) => isolate(String(values[name] ?? '')));
}

/**
 * Throws a Failure.
 * @template {keyof Routes} Route
 * @param {Route} route @param {Form} form @param {number} [patience] in milliseconds @returns {Promise<Routes[Route]>}
 */
export async function post(route, form = {}, patience) {
  const browser = form.browser ?? browserKey(), signal = patience ? AbortSignal.timeout(patience) : null;
  const body = JSON.stringify({ language: locale(), pass: site.signedIn, browser, device, ...form });
  /** @type {unknown} */
  const reply = await fetch('play/' + route, { method: 'POST', body, signal }).then(response => response.json()).catch(() => ({}));
  const { answer, problem } = /** @type {{answer?: Routes[Route], problem?: Problem}} */ (reply);
  site.unreachable = !answer && !problem;
  if (problem?.code === 'signed-out' && browser === browserKey()) signOut();
  if (problem?.code === 'signed-out' && browser === recallShared('aside')) remember('aside', '');
  if (!answer) throw new Failure(problem);
  return answer;
}

/** @param {unknown} error */
export const messageOf = error => error instanceof Error ? error.message : String(error);

/** Tries again if the browser's sign-in turns out to have ended, since it has another key by then.
 * @template T @param {() => Promise<T>} work */
export const afterSignOut = work => work().catch((/** @type {unknown} */ error) => {
  if (!(error instanceof Error) || error.cause !== 'signed-out') throw error;
  toast(error.message);
  return work();
});

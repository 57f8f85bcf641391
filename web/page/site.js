// The server's plain routes, and the texts that it gives.
/** @import { Form, Problem, Routes, Setup } from './types.js' */
import { isolate, toast } from './dom.js';
import { browserKey, changeKey, recall, recallShared, remember } from './memory.js';

export const site = {
  /** @type {Setup} */
  setup: { language: '', languages: {}, texts: {}, games: [], publicURL: '', application: '', clocks: [], shirts: [] },
  /** The pass of a user who has signed in through the Activity. */
  signedIn: '',
};

/** The first of some names that the user agent holds. @param {string} names */
const agent = names => names.split(' ').find(name => navigator.userAgent.replace('Edg/', 'Edge').includes(name)) ?? [];

/** What this browser is called in its owner's list of sign-ins. */
const device = [agent('Edge Firefox Chrome Safari'), agent('iPhone iPad Android Windows Mac Linux')].flat().join(' · ');

/** @param {string} key @param {Record<string, string | number>} values */
export function t(key, values = {}) {
  return (site.setup.texts[key] ?? key).replace(/\{\.(\w+)\}/g, (_, /** @type {string} */ name) => isolate(String(values[name] ?? '')));
}

/**
 * Throws an error whose message can be shown.
 * @template {keyof Routes} Route
 * @param {Route} route @param {Form} form @returns {Promise<Routes[Route]>}
 */
export async function post(route, form = {}) {
  const browser = form.browser ?? browserKey(), language = recall('language') || navigator.language;
  const body = JSON.stringify({ language, pass: site.signedIn, browser, device, ...form });
  /** @type {unknown} */
  const reply = await fetch('play/' + route, { method: 'POST', body }).then(response => response.json()).catch(() => ({}));
  const { answer, problem } = /** @type {{answer?: Routes[Route], problem?: Problem}} */ (reply);
  if (problem?.code === 'signed-out' && browser === browserKey()) changeKey(recallShared('aside'), '');
  if (problem?.code === 'signed-out' && browser === recallShared('aside')) remember('aside', '');
  if (!answer) throw new Error(problem?.text ?? site.setup.texts['page.offline']?.split('.')[0] ?? 'Offline', { cause: problem?.code });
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

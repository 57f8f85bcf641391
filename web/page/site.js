// The server's plain routes, and the texts that it gives.
/** @import { Form, Problem, Routes, Setup } from './types.js' */
import { isolate } from './dom.js';
import { browserKey, recall } from './memory.js';

export const site = {
  /** @type {Setup} */
  setup: { language: '', languages: {}, texts: {}, games: [], publicURL: '', application: '', clocks: [] },
  /** The pass of a user who has signed in through Discord. */
  signedIn: '',
};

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
  const body = JSON.stringify({ language: recall('language') || navigator.language, pass: site.signedIn, browser: browserKey(), ...form });
  /** @type {unknown} */
  const reply = await fetch('play/' + route, { method: 'POST', body }).then(response => response.json()).catch(() => ({}));
  const { answer, problem } = /** @type {{answer?: Routes[Route], problem?: Problem}} */ (reply);
  if (!answer) throw new Error(problem?.text ?? site.setup.texts['page.offline']?.split('.')[0] ?? 'Offline');
  return answer;
}

/** @param {unknown} error */
export const messageOf = error => error instanceof Error ? error.message : String(error);

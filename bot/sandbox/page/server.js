// The page's requests. Who and where you are lives in the address, so a reload keeps it.
/** @import { Act, Answer, State, Wish } from './types.js' */
import { byId } from './dom.js';

export const seat = new URLSearchParams(location.search);

/** @param {{user?: string, channel?: string}} change */
export function moveSeat(change) {
  for (const [name, value] of Object.entries(change)) seat.set(name, value);
  history.replaceState(null, '', '?' + seat.toString());
}

/** @param {string} path @param {Act | Wish | File} content @param {boolean} quietly */
async function post(path, content, quietly, from = seat.toString()) {
  const query = new URLSearchParams(from);
  if (content instanceof File) query.set('name', content.name);
  const body = content instanceof File ? content : JSON.stringify(content);
  const response = await fetch(`${path}?${query.toString()}`, { method: 'POST', body }).catch(() => null);
  const problem = response?.ok ? '' : await response?.text() ?? 'The sandbox does not answer.';
  if (!quietly) byId('problem').textContent = problem;
  return problem ? null : response;
}

/** @param {Response} response @returns {Promise<unknown>} */
const read = response => response.json();

/** @param {Act} body */
export async function act(body) {
  const response = await post('/act', body, !!body.suggest);
  return response && /** @type {Answer} */ (await read(response));
}

/** Resolves with the name that the file has from now on, unless it is refused. @param {File} file */
export async function upload(file) {
  return (await post('/upload', file, false))?.text();
}

/** @param {string} from the seat that has opened the Activity */
export async function authorize(from) {
  const response = await post('/authorize', {}, false, from);
  return response && /** @type {{code: string}} */ (await read(response));
}

/** @param {Wish} wish */
export const meddle = wish => post('/meddle', wish, false);

/** @param {number} after @param {AbortSignal} signal */
export async function nextState(after, signal) {
  const response = await fetch(`/state?${seat.toString()}&after=${after}`, { signal });
  return /** @type {State} */ (await read(response));
}

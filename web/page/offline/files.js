// The files that play with no server needs beyond the page: the texts, and the weights of each game's AI.
/** @import { Contents, Stock, WeightsFile } from '../types.js' */

/** @param {string} name one of this release's @returns {Promise<unknown>} */
async function readOwn(name) {
  const response = await fetch(new URL('../' + name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.json();
}

export const readContents = async () => /** @type {Contents} */ (await readOwn('contents.json'));

/** Takes English where there is no catalog. @param {string} locale */
export async function readStock(locale) {
  const [language = ''] = locale.toLowerCase().split('-');
  return /** @type {Stock} */ (await readOwn(`stock/${language}.json`).catch(() => readOwn('stock/en.json')));
}

const weightsCache = () => caches.open(`kickabout ${new URL('.', location.href).href} weights`);

/** @param {WeightsFile} file */
export const holds = async ({ address }) => !!await (await weightsCache()).match(address, { ignoreVary: true });

/** Returns the games whose AI and puzzles are not on this device. */
export async function gamesLacking() {
  const usual = (await readContents()).weights.filter(file => file.usual), here = await Promise.all(usual.map(holds));
  return [...new Set(usual.filter((_, i) => !here[i]).map(file => file.game))];
}

/** @param {WeightsFile} file */
export async function fetchWeights(file) {
  if (!await holds(file)) await (await weightsCache()).add(file.address);
}

/** Returns them unpacked. @param {string} name */
export async function readWeights(name) {
  const file = (await readContents()).weights.find(other => other.name === name);
  if (!file) throw new Error(`there is no ${name}`);
  await fetchWeights(file);
  const packed = await (await weightsCache()).match(file.address, { ignoreVary: true });
  return new Response(packed?.body?.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
}

/** @param {{name?: string, game?: string}} which */
export async function stockUp({ name, game }) {
  const { weights } = await readContents();
  await Promise.all(weights.filter(file => file.name === name || file.usual && file.game === (game ?? file.game)).map(fetchWeights));
}

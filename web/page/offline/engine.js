// The page's side of the worker: starts it, gives it what it needs, and takes calls one at a time.
/** @import { Call, Job, Result } from '../types.js' */
import { ownScript } from '../install.js';
import { randomKey } from '../memory.js';
import { ownSettings } from '../shelf.js';
import { site } from '../site.js';
import { readContents, readStock, readWeights } from './files.js';

/** In milliseconds, as on the server. */
const thinkTime = 1000;

/** @type {{worker: Worker, language: string, fail?: (error: Error) => void} | undefined} */
let running;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** Ends the worker, and with it a long search. The next call starts another. */
export function stop() {
  running?.worker.terminate();
  running?.fail?.(new Error('the worker has been stopped'));
  running = undefined;
}

/** @param {Job} job @returns {Promise<unknown>} */
const run = job => new Promise((resolve, reject) => {
  if (!running) return reject(new Error('the worker has been stopped'));
  running.fail = reject;
  running.worker.onmessage = (/** @type {MessageEvent<string>} */ { data }) => resolve(JSON.parse(data));
  running.worker.postMessage(job, job.weights ? [job.weights.file] : []);
});

async function prepare() {
  const { language } = site.setup;
  if (!running) {
    const address = new URL((await readContents()).module, location.href).href;
    running = { worker: new Worker(ownScript(new URL('worker.js', import.meta.url).href), { type: 'module' }), language: '' };
    running.worker.onerror = stop;
    await run({ address });
  }
  const current = running;
  if (current.language === language) return;
  await run({ texts: JSON.stringify((await readStock(language)).phrasebook) });
  current.language = language;
}

/** Without the weights that it needs, and with no way to fetch them, the result is a refusal that says so. @param {Call} more */
async function call(more) {
  const hello = { ...more.hello, language: site.setup.language }, luck = randomKey();
  const job = { call: JSON.stringify({ settings: ownSettings(), now: Date.now(), thinkTime, luck, ...more, hello }) };
  const result = /** @type {Result} */ (await run(job)), name = result.need;
  const file = name && await readWeights(name).catch(() => undefined);
  return file ? /** @type {Result} */ (await run({ ...job, weights: { name, file } })) : result;
}

/** Runs work after all that was asked before, so that it reads what that has saved.
 * @template T @param {(caller: typeof call) => Promise<T>} work */
export function exclusively(work) {
  const turn = queue.then(prepare).then(() => work(call));
  queue = turn.catch(() => null);
  return turn;
}

// Runs the module, away from the page's own thread. Each job gets one answer, in order.
/** @import { Job } from '../types.js' */

/** @typedef {{memory: WebAssembly.Memory, _initialize(): void, room(size: number): number,
 *   giveTexts(): void, giveWeights(nameSize: number): void, call(): void}} Exports */

/** @type {Exports} */
let module;
let reply = '';

const encode = (/** @type {string} */ text) => new TextEncoder().encode(text);
/** Memory that grows is a new buffer, so no view of it is kept. @param {number} at @param {number} size */
const bytes = (at, size) => new Uint8Array(module.memory.buffer, at >>> 0, size);
const view = () => new DataView(module.memory.buffer);
const decode = (/** @type {number} */ at, /** @type {number} */ size) => new TextDecoder().decode(bytes(at, size));

const success = 0, badFile = 8, notSupported = 52;

/** What Go's runtime asks of a system. The module has no arguments, settings or files.
 * @type {Record<string, (...n: number[]) => number>} */
const system = {
  args_sizes_get: none, environ_sizes_get: none, args_get: () => success, environ_get: () => success, sched_yield: () => success,
  fd_prestat_get: () => badFile,
  clock_time_get(clock, _, at) {
    const milliseconds = performance.now() + (clock ? 1 : performance.timeOrigin); // Go takes a time of 0 for a broken clock
    view().setBigUint64(at >>> 0, BigInt(Math.round(milliseconds * 1e6)), true);
    return success;
  },
  random_get(at, size) {
    crypto.getRandomValues(bytes(at, size));
    return success;
  },
  fd_write(_, parts, __, written) { // only a panic writes, and one part at a time
    const size = view().getUint32(parts + 4, true);
    console.error(decode(view().getUint32(parts, true), size));
    view().setUint32(written, size, true);
    return success;
  },
  poll_oneoff: (_, __, ___, events) => none(events, events),
  proc_exit(status) {
    throw new Error(`the module has ended with status ${status}`);
  },
};

/** @param {number[]} counts where they go */
function none(...counts) {
  for (const at of counts) view().setUint32(at, 0, true);
  return success;
}

/** @param {string} address */
async function start(address) {
  const imports = {
    wasi_snapshot_preview1: new Proxy(system, { get: (known, /** @type {string} */ name) => known[name] ?? (() => notSupported) }),
    page: { reply: (/** @type {number} */ at, /** @type {number} */ size) => void (reply = decode(at, size)) },
  };
  const { instance } = await WebAssembly.instantiateStreaming(fetch(address), imports);
  module = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
  module._initialize();
}

/** @param {Uint8Array[]} parts */
function write(...parts) {
  let at = module.room(parts.reduce((size, part) => size + part.length, 0));
  for (const part of parts) {
    bytes(at, part.length).set(part);
    at += part.length;
  }
}

/** @param {Job} job */
async function work({ address, texts, weights, call }) {
  if (address) await start(address);
  if (texts) {
    write(encode(texts));
    module.giveTexts();
  }
  if (weights) {
    write(encode(weights.name), new Uint8Array(weights.file));
    module.giveWeights(encode(weights.name).length);
  }
  if (!call) return 'null';
  write(encode(call));
  module.call();
  return reply;
}

onmessage = (/** @type {MessageEvent<Job>} */ { data }) => {
  work(data).then(answer => postMessage(answer), (/** @type {unknown} */ error) => reportError(error));
};

export {};

// Runs a WASI command that needs no files, and returns what it printed.
async function run(url, args) {
  const badFile = 8, unsupported = 52
  const strings = args.map(arg => new TextEncoder().encode(arg + '\0'))
  const view = () => new DataView(instance.exports.memory.buffer)
  const bytes = (at, length) => new Uint8Array(instance.exports.memory.buffer, at, length)
  const put = (at, value) => view().setUint32(at, value, true)
  const exit = new Error('exit')
  let printed = ''
  const calls = {
    args_sizes_get(count, size) {
      put(count, strings.length)
      put(size, strings.reduce((sum, string) => sum + string.length, 0))
    },
    args_get(pointers, at) {
      strings.forEach((string, i) => {
        put(pointers + 4 * i, at)
        bytes(at, string.length).set(string)
        at += string.length
      })
    },
    environ_sizes_get(count, size) {
      put(count, 0)
      put(size, 0)
    },
    clock_time_get(_clock, _precision, to) { view().setBigUint64(to, BigInt(Math.round(performance.now() * 1e6)), true) },
    random_get(to, length) { crypto.getRandomValues(bytes(to, length)) },
    poll_oneoff(_subscriptions, _events, _count, happened) { put(happened, 0) },
    fd_prestat_get: () => badFile,
    fd_write(_file, parts, _count, written) {
      const length = view().getUint32(parts + 4, true)
      printed += new TextDecoder().decode(bytes(view().getUint32(parts, true), length))
      put(written, length)
    },
    proc_exit() { throw exit },
  }
  const wasi = new Proxy(calls, { get: (_, name) => calls[name] ?? (() => unsupported) })
  const { instance } = await WebAssembly.instantiateStreaming(fetch(url), { wasi_snapshot_preview1: wasi })
  try {
    instance.exports._start()
  } catch (error) {
    if (error !== exit) printed += error.stack
  }
  return printed
}

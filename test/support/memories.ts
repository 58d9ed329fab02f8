/** The real linear memories of the modules that a test file starts. Import it before using any. */
import { afterAll, expect } from 'vitest'

const started = []
const { Instance } = WebAssembly
WebAssembly.Instance = class {
  constructor(module) {
    const { exports } = new Instance(module)
    const running = { memory: Buffer.from(exports.memory.buffer), beforeWipe: undefined }
    started.push(running)
    const wipe = (everything) => {
      running.beforeWipe?.()
      exports.wipe(everything)
    }
    this.exports = { ...exports, wipe }
  }
}
afterAll(() => {
  WebAssembly.Instance = Instance
})

/** The modules that `start` is the first to use. */
export function watchModules(start) {
  const before = started.length
  start()
  expect(started.length).toBeGreaterThan(before)
  const modules = started.slice(before)
  return {
    snapshot: () => Buffer.concat(modules.map(({ memory }) => memory)),
    holds: (bytes) => modules.some(({ memory }) => memory.includes(bytes)),
    shares: (view) => modules.some(({ memory }) => memory.buffer === view.buffer),
    /** Runs `call`, with `listener` called at each moment when a module is about to be wiped. */
    beforeEachWipe(listener, call) {
      for (const module of modules) module.beforeWipe = listener
      try {
        return call()
      } finally {
        for (const module of modules) module.beforeWipe = undefined
      }
    },
  }
}

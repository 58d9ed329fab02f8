/** The overlay for Node with no bundler. */
import nodeModule from 'node:module'
import { getEnvironmentData, isMainThread, setEnvironmentData } from 'node:worker_threads'
import { countCalls } from '../../crypto/adapters/noble/counts.js'
import { shared } from '../../crypto/adapters/noble/shared.js'
import { badOption } from '../../options.js'
import { load, ourFile, resolve } from './hooks.js'
import { PLUGIN_NAME, replacedNothing } from './overlay.js'
import { NOBLE_IMPORT } from './table.js'

/** Node has these from 22.15. Unlike those of `register`, they see `require` too. */
const { registerHooks } = nodeModule as { registerHooks?(hooks: object): void }

/** One byte for all threads, which is set once any of them has loaded a stand-in. */
function usedFlag(): Uint8Array {
  const inherited = getEnvironmentData(PLUGIN_NAME) as Uint8Array | undefined
  const flag = inherited ?? new Uint8Array(new SharedArrayBuffer(1))
  setEnvironmentData(PLUGIN_NAME, flag)
  return flag
}

/** The modules of noble that would have had a stand-in, but were loaded by `require`. */
function requiredModules(): string[] {
  const paths = Object.keys(nodeModule.createRequire(import.meta.url).cache).flatMap((file) => {
    const specifier = file.replaceAll('\\', '/').replace(/.*\/node_modules\//, '')
    return NOBLE_IMPORT.exec(specifier)?.[1] ?? []
  })
  return [...new Set(paths)]
}

function printWhatWasMissed(isUsed: boolean): void {
  const missed = registerHooks ? [] : requiredModules()
  if (missed.length > 0) {
    const why = 'Node has hooks for require only from 22.15'
    console.error(`${PLUGIN_NAME} left ${missed.join(', ')} alone where it was required: ${why}.`)
  }
  if (!isUsed) console.error(replacedNothing('the program'))
}

export function registerOverlay(): void {
  const mode = process.env.CURVEWATT_OVERLAY
  if (mode && mode !== 'count') throw badOption('CURVEWATT_OVERLAY', '"count" or unset', mode)
  if (mode) countCalls()

  // Workers inherit --import, so each runs this too.
  const used = usedFlag()
  shared().onCopy = () => Atomics.store(used, 0, 1)
  if (isMainThread) process.once('exit', () => printWhatWasMissed(Atomics.load(used, 0) === 1))

  if (registerHooks) registerHooks({ resolve, load })
  else nodeModule.register(ourFile('_register-hooks'))
}

/** The overlay for Node with no bundler. */
import nodeModule from 'node:module'
import { isMainThread } from 'node:worker_threads'
import { countCalls } from '../../crypto/adapters/noble/counts.js'
import { shared } from '../../crypto/adapters/noble/shared.js'
import { badOption } from '../../options.js'
import { load, ourFile, resolve } from './hooks.js'
import { replacedNothing } from './overlay.js'

/** Node has these from 22.15. Unlike those of `register`, they see `require` too. */
const { registerHooks } = nodeModule as { registerHooks?(hooks: object): void }

function warnIfUnused(): void {
  let isUsed = false
  shared().onCopy = () => {
    isUsed = true
  }
  const causes = registerHooks ? [] : ['Nor can one that is loaded by require, before Node 22.15.']
  process.once('exit', () => {
    if (!isUsed) console.error(replacedNothing('the program', ...causes))
  })
}

export function registerOverlay(): void {
  const mode = process.env.CURVEWATT_OVERLAY
  if (mode && mode !== 'count') throw badOption('CURVEWATT_OVERLAY', '"count" or unset', mode)
  if (mode) countCalls()
  // Workers inherit --import, and most of them have no use for noble.
  if (isMainThread) warnIfUnused()
  if (registerHooks) registerHooks({ resolve, load })
  else nodeModule.register(ourFile('_register-hooks'))
}

/** Turns the signals that would end the command into a stop that keeps what was measured. */

import { constants } from 'node:os'
import { codedError } from '../errors.js'

/** Ctrl-C, `kill` or a job's time limit, and a terminal that closes. */
const stoppingSignals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

/** npm and shells pass on a signal that has already been sent to all, so one can arrive twice. */
const echoMs = 500

/** Aborts at the first signal, and sets the shell's status for it. A second exits at once. */
export function stopOnSignals(): AbortSignal {
  const controller = new AbortController()
  let firstAt = 0
  for (const name of stoppingSignals) {
    const status = 128 + constants.signals[name]
    process.on(name, () => {
      if (!controller.signal.aborted) {
        firstAt = performance.now()
        process.exitCode = status
        const reason = codedError('interrupted', 'Stopped before anything was finished.')
        controller.abort(reason)
      } else if (name !== 'SIGHUP' && performance.now() - firstAt > echoMs) process.exit(status)
    })
  }
  return controller.signal
}

/** Both ends of a fresh Node process that runs tasks. */

import { pathToFileURL } from 'node:url'
import { codedError } from '../../errors.js'
import type { Reply, Request } from '../../study/remote/protocol.js'
import { taskHost } from '../../study/remote/task-host.js'
import { listNodeWorkloads } from '../node-workloads.js'
import { startGroup } from '../process-group.js'
import type { Host } from './host.js'

/** The child's end. */
export function serveParent(): void {
  const reply = taskHost(listNodeWorkloads())
  process.on('message', async (request: Request) => process.send?.({ reply: await reply(request) }))
}

/** The parent's end. `args` are those with which Node comes to call {@link serveParent}. */
export function startChildHost(args: readonly string[]): Host {
  const title = "The tasks' process"
  // What a task prints goes to standard error, where it cannot spoil the report.
  const { leader, ended, stop } = startGroup(process.execPath, [...process.execArgv, ...args], {
    stdio: ['ignore', 2, 2, 'ipc'],
  })
  const lost = new AbortController()
  ended.then((how) => lost.abort(codedError('process-crashed', `${title} ${how}.`)))
  let deliver: (reply: Reply) => void = () => {}
  // A task's own libraries may send messages too.
  leader.on('message', (message: { reply?: Reply } | null) => {
    if (message?.reply) deliver(message.reply)
  })
  return {
    title,
    lost: lost.signal,
    settleSeconds: 0,
    send: (request) =>
      new Promise((resolve) => {
        deliver = resolve
        // If this fails the process has ended, and `lost` says how.
        leader.send(request, () => {})
      }),
    moduleUrl: async (path) => pathToFileURL(path).href,
    importAdvice: () => '',
    facts: async ({ timerStepSeconds }) => ({ timerStepSeconds }),
    close: stop,
  }
}

/** Starts a program so that neither it nor anything that it starts can outlive this process. */

import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'

export interface ProcessGroup {
  readonly leader: ChildProcess
  /** Resolves, once the leader is gone, to the cause: `exited with status 1`. */
  readonly ended: Promise<string>
  /** Asks the whole group to end, and soon afterwards makes it. */
  stop(): Promise<void>
}

/** Windows has no process groups, and itself ends the children of a Node process that ends. */
const hasGroups = process.platform !== 'win32'
const graceMs = 1000

/** Waits for the end of its input, which comes however this process ends, even by SIGKILL. */
const guardScript = `read -r _
kill -s TERM -- "-$1"; sleep 1; kill -s KILL -- "-$1"
[ -z "$2" ] || rm -rf -- "$2"`

/**
 * The group does not get the terminal's Ctrl-C, so this process decides when it stops. `scratch`
 * is a folder to remove if this process dies first.
 */
export function startGroup(
  program: string,
  args: readonly string[],
  options: SpawnOptions,
  scratch = '',
): ProcessGroup {
  const leader = spawn(program, args, { ...options, detached: hasGroups })
  const ended = new Promise<string>((resolve) => {
    leader.on('error', ({ message }) => resolve(`could not be run (${message})`))
    leader.on('exit', (status, signal) =>
      resolve(signal ? `was ended by ${signal}` : `exited with status ${status}`),
    )
  })
  const { pid } = leader
  const guard =
    hasGroups && pid
      ? spawn('/bin/sh', ['-c', guardScript, 'curvewatt-guard', String(pid), scratch], {
          detached: true,
          stdio: ['pipe', 'ignore', 'ignore'],
        })
      : undefined

  function signalAll(signal: NodeJS.Signals): void {
    try {
      if (pid) process.kill(hasGroups ? -pid : pid, signal)
    } catch {
      // All of them have ended.
    }
  }

  async function stop(): Promise<void> {
    signalAll('SIGTERM')
    await Promise.race([ended, sleep(graceMs, undefined, { ref: false })])
    signalAll('SIGKILL')
    await ended
    guard?.kill('SIGKILL')
    for (const stream of leader.stdio) stream?.destroy()
  }

  return { leader, ended, stop }
}

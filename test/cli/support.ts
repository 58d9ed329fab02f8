import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'

/** The command as the build leaves it, beside the files that a browser needs. */
export const builtCommand = fileURLToPath(new URL('../../dist/bin/curvewatt.js', import.meta.url))

/** Options of `spawn` with which the command shows its progress, as on a terminal. */
export function onTerminal(env = {}) {
  const pretend = '--import=data:text/javascript,process.stderr.isTTY=true'
  return { env: { ...process.env, TERM: 'xterm', NODE_OPTIONS: pretend, ...env } }
}

/** Every process that has not ended. One that only waits to be reaped has. */
export function runningProcesses() {
  const lines = execFileSync('ps', ['-eo', 'pid=,ppid=,pgid=,stat=,args='], { encoding: 'utf8' })
  return [...lines.matchAll(/^ *(\d+) +(\d+) +(\d+) +([^Z\s]\S*) +(.*)$/gm)].map((fields) => {
    const [pid, parent, group] = fields.slice(1, 4).map(Number)
    return { pid, parent, group, command: fields[5] }
  })
}

export const isRunning = (wanted) => runningProcesses().some(({ pid }) => pid === wanted)

import { plainLine } from '../measure/report/figures.js'
import type { Progress } from '../measure/run/measure.js'
import { printable } from './output.js'

const barWidth = 20

function timeLeft(seconds: number | null): string {
  if (seconds === null) return ''
  return seconds < 90 ? `${Math.ceil(seconds)} s left` : `${Math.round(seconds / 60)} min left`
}

const onTerminal = () => process.stderr.isTTY && process.env.TERM !== 'dumb'

/** A line of progress for a log. Does nothing on a terminal, which has `showStatus`. */
export function logStage(text: string): void {
  if (!onTerminal()) process.stderr.write(`${printable(text)}\n`)
}

/** Writes over the terminal's last line. Does nothing where standard error is no terminal. */
export function showStatus(text: string): void {
  const { stderr } = process
  if (!onTerminal()) return
  stderr.write(`\r${plainLine(text).slice(0, (stderr.columns || 80) - 1)}\x1b[K`)
}

export function showProgress(progress: Progress, label = ''): void {
  const { phase, done, of, workload, fraction, secondsLeft } = progress
  const stages = {
    'warm-up': 'warming up',
    round: `round ${done + 1} of ${of}`,
    battery: `battery step ${done} of ${of}`,
  }
  const bar = '█'.repeat(Math.round(fraction * barWidth)).padEnd(barWidth, '░')
  const parts = [label, bar, stages[phase], timeLeft(secondsLeft), workload ?? 'idle']
  showStatus(parts.filter(Boolean).join('  '))
}

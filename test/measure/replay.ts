/** Plays a recorded trace again, with each line at the moment when its recorder printed it. */

import { readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { referencePath } from '../support/optional.js'

/** By the start of a trace's name: a line's time in ms, given that of the line before. */
const clocks = {
  perf: (line) => Number.parseFloat(line) * 1000,
  turbostat: (line) => Number(/\b\d{10}\.\d{6}/.exec(line)?.[0]) * 1000,
  energibridge: (line) => Number(line.split(',')[1]),
  'power-gadget': (line) => Number(line.split(',')[2]) * 1000,
  powerjoular: (line) => Date.parse(`${line.slice(0, 19).replace(' ', 'T')}Z`),
  powermetrics: (line, before) => (before || 0) + Number(/([\d.]+)ms elapsed/.exec(line)?.[1]),
}

/** A trace's text, and its pieces as `{ ms, text }`, timed from the first sample. */
export function timedPieces(name, text = readFileSync(referencePath(`traces/${name}`), 'utf8')) {
  const clock = Object.entries(clocks).find(([tool]) => name.startsWith(tool))[1]
  const pieces = [{ ms: 0, text: '' }]
  let [first, latest] = [Number.NaN, Number.NaN]
  for (const line of text.split(/(?<=\n)/)) {
    const time = clock(line, latest)
    if (time > (latest || 0)) {
      ;[first, latest] = [first || time, time]
      pieces.push({ ms: time - first, text: '' })
    }
    pieces.at(-1).text += line
  }
  return { text, pieces }
}

/** Writes the pieces at their own pace, for as long as `output` is open. */
export function replay(pieces, output) {
  const began = Date.now()
  void (async () => {
    for (const { ms, text } of pieces) {
      await sleep(began + ms - Date.now(), undefined, { ref: false })
      if (!output.writable) return
      output.write(text)
    }
    output.end()
  })()
  return began
}

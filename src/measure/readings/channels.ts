/** Which of a recorder's channels count, so that no energy is added twice. */

import type { Notes } from './notes.js'
import type { Channel, Reading } from './reading.js'

/** Two views of one counter, read one after the other, differ by less. */
const mirrorJoules = 1

export interface Counted {
  readonly channel: Channel
  /** Its position among a reading's values. */
  readonly column: number
  /** The column of an earlier die, for as long as this one only repeats it. */
  repeats: number | undefined
  mismatches: number
}

/** One channel for each piece of hardware, by scope. `reading` shows which can be read. */
export function chooseChannels(reading: Reading, notes: Notes): Map<string, Counted[]> {
  const { legend, values, line } = reading
  const chosen = new Map<string, Counted>()
  for (const [column, channel] of legend.channels.entries()) {
    const hardware = channel.hardware ?? channel.name
    const rival = chosen.get(hardware)
    const [value, rivalValue] = [values[column] as number, values[rival?.column ?? 0] as number]
    if (rival?.channel.name === channel.name) {
      if (Math.abs(value - rivalValue) > 0.2 * Math.abs(value) + 0.05) {
        const problem = `${channel.name} is listed twice, with different values. Keep one of them, or split the file.`
        throw notes.error(line, problem)
      }
      notes.warn(`${channel.name} is listed twice, and was counted once.`, line)
    }
    if (!rival || (Number.isNaN(rivalValue) && !Number.isNaN(value))) {
      chosen.set(hardware, { channel, column, repeats: undefined, mismatches: 0 })
    }
  }

  const byScope = new Map<string, Counted[]>()
  for (const counted of chosen.values()) {
    const { scope, socket } = counted.channel
    const earlier = byScope.get(scope) ?? []
    counted.repeats = earlier.find(({ channel }) => socket && channel.socket === socket)?.column
    byScope.set(scope, [...earlier, counted])
  }
  return byScope
}

/** Dies count apart once they differ: at the first reading, or at three in a row after it. */
export function checkRepeats(
  channels: readonly Counted[],
  values: readonly number[],
  isFirst: boolean,
): void {
  for (const counted of channels) {
    if (counted.repeats === undefined) continue
    const difference = (values[counted.column] as number) - (values[counted.repeats] as number)
    counted.mismatches = Math.abs(difference) < mirrorJoules ? 0 : counted.mismatches + 1
    if (counted.mismatches >= (isFirst ? 1 : 3)) counted.repeats = undefined
  }
}

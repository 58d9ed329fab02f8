/** Text for people to read, beyond the figures that `curvewatt/measure` writes. */

import { type Estimate, formatSi } from 'curvewatt/measure'

export const formatWhole = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 }).format

/** `1 ms`, not `1.00 ms`. */
export const formatTick = (value: number, unit: string) =>
  formatSi(value, unit).replace(/\.0+(?!\d)|(?<=\.\d)0(?!\d)/, '')

/** `1.95 to 2.26`. Empty where there is no interval. */
export function formatRange({ low, high }: Estimate, format: (end: number) => string): string {
  return low === null || high === null ? '' : `${format(low)} to ${format(high)}`
}

export function formatDuration(seconds: number): string {
  return seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`
}

export const counted = (count: number, noun: string) =>
  `${formatWhole(count)} ${noun}${count === 1 ? '' : 's'}`

export const toHex = (bytes: Uint8Array) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')

/** An error's message, less the command line's flags, for which the page has fields. */
export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error)
  return message.replace(/ \(--(?:offset|interval|window)\b[^)]*\)/g, '')
}

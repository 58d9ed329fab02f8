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

/** `492 µs` and `34.0 s`, but `2 h 0 min` where SI would say `7.20 ks`. */
export function formatSeconds(seconds: number): string {
  if (seconds < 120) return formatSi(seconds, 's')
  const whole = Math.round(seconds)
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`
  const minutes = Math.round(seconds / 60)
  return `${formatWhole(Math.floor(minutes / 60))} h ${minutes % 60} min`
}

export const formatJoules = (joules: number) => formatSi(joules, 'J')

/** A wait, as roughly as it is known. */
export function formatWait(seconds: number): string {
  return seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`
}

export const formatDate = new Intl.DateTimeFormat(undefined, {
  dateStyle: 'medium',
  timeStyle: 'medium',
}).format

export const counted = (count: number, noun: string) =>
  `${formatWhole(count)} ${noun}${count === 1 ? '' : 's'}`

export const toHex = (bytes: Uint8Array) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')

/** The library's words, less the command line's flags, for which the page has fields. */
export const withoutFlags = (text: string) => text.replace(/ \(--[a-z][^)]*\)/g, '')

export const messageOf = (error: unknown) =>
  withoutFlags(error instanceof Error ? error.message : String(error))

/** The ends and the ticks of a chart's axis, and the one rule for when it turns logarithmic. */

import { formatSi } from '../report/figures.js'

export interface Axis {
  readonly logarithmic: boolean
  readonly min: number
  readonly max: number
  readonly ticks: readonly { readonly value: number; readonly label: string }[]
}

const mostSteps = 5
/** Past this ratio of the largest value to the smallest, a linear axis hides the small ones. */
const widestLinearRatio = 40

function endsOf(values: readonly number[]): [least: number, most: number] {
  const finite = values.filter(Number.isFinite)
  const least = finite.reduce((a, b) => Math.min(a, b), finite[0] ?? 0)
  return [least, finite.reduce((a, b) => Math.max(a, b), least)]
}

/** The multiples of `step` from the last one at or below `from` to the first at or above `to`. */
function multiples(from: number, to: number, step: number): number[] {
  const first = Math.floor(from / step + 1e-9)
  const length = Math.max(Math.ceil(to / step - 1e-9) - first, 1) + 1
  return Array.from({ length }, (_, i) => (first + i) * step)
}

function linearTicks(from: number, to: number): number[] {
  // A file may hold any finite number, and the step must stay finite too.
  const rough = Math.max((to - from || 1) / mostSteps, 1e-300)
  const decade = 10 ** Math.floor(Math.log10(rough))
  return multiples(from, to, decade * ([1, 2, 5].find((times) => times * decade >= rough) ?? 10))
}

function logarithmicTicks(from: number, to: number): number[] {
  const [first, last] = [Math.floor(Math.log10(from)), Math.ceil(Math.log10(to))]
  return multiples(first, last, 1).map((power) => Number(`1e${Math.min(power, 308)}`))
}

function tickLabel(value: number, unit: string): string {
  const short = Number(value.toPrecision(6))
  const isSi = /^[sJW]$/.test(unit) && short !== 0 && short === Number(value.toPrecision(3))
  if (isSi) return formatSi(short, unit).replace(/\.?0+ (?<=\.\d* )/, ' ')
  return short === 0 || unit === '' ? `${short}` : `${short}${unit === '×' ? '' : ' '}${unit}`
}

/**
 * An axis for `values`, which also reaches those `beside` them, such as the ends of intervals. It
 * ends on ticks and a linear one includes zero, unless it is `tight`: then it ends on the values.
 */
export function axisFor(
  values: readonly number[],
  unit: string,
  { beside = [] as readonly number[], tight = false } = {},
): Axis {
  const [least, most] = endsOf(values)
  const logarithmic = least > 0 && most / least > widestLinearRatio
  const reached = [...values, ...beside, ...(tight ? [] : [0])]
  const [from, to] = endsOf(logarithmic ? reached.filter((value) => value > 0) : reached)
  const all = (logarithmic ? logarithmicTicks : linearTicks)(from, to)
  const [min, max] = tight && from < to ? [from, to] : endsOf(all)
  const inside = all.filter((value) => value >= min && value <= max)
  const stride = logarithmic ? Math.ceil(inside.length / (mostSteps + 1)) : 1
  const ticks = inside
    .filter((_, i) => i % stride === 0)
    .map((value) => ({ value, label: tickLabel(value, unit) }))
  return { logarithmic, min, max, ticks }
}

/** From 0 at the axis's low end to 1 at its high end. A value beyond an end is put on it. */
export function placeOn({ logarithmic, min, max }: Axis, value: number): number {
  const scale = logarithmic ? Math.log : Number
  const share = (scale(value) - scale(min)) / (scale(max) - scale(min))
  return share > 0 ? Math.min(share, 1) : 0
}

/** Units of time, power and energy, as titles and cells spell them. */

/** In milliseconds. `days` are a spreadsheet's day numbers, or count from the start. */
export const timeUnits = { ns: 1e-6, us: 1e-3, ms: 1, s: 1e3, min: 6e4, h: 36e5, days: 864e5 }
/** In watts. */
export const powerUnits = { nW: 1e-9, uW: 1e-6, mW: 1e-3, W: 1, kW: 1e3, MW: 1e6 }
/** In joules. */
export const energyUnits = {
  ...{ nJ: 1e-9, uJ: 1e-6, mJ: 1e-3, J: 1, kJ: 1e3, MJ: 1e6 },
  ...{ nWh: 36e-7, uWh: 36e-4, mWh: 3.6, Wh: 36e2, kWh: 36e5, MWh: 36e8 },
}
export const meterUnits = { ...powerUnits, ...energyUnits }

export type TimeUnit = keyof typeof timeUnits
export type MeterUnit = keyof typeof meterUnits

export const namesOf = <Name extends string>(units: Record<Name, unknown>) =>
  Object.keys(units) as Name[]

/** With `timeMs` parted into its words. An `m`, `k` or `u` before a capital may be a prefix. */
const wordsOf = (title: string) =>
  title
    .normalize('NFKC')
    .replace(/(?<=[a-z]{2}[a-jln-tv-z])(?=[A-Z])/g, ' ')
    .replace(/_/g, ' ')
    .replace(/μ/gi, 'u')
    .trim()

const timeWords: readonly (readonly [TimeUnit, RegExp])[] = [
  ['ns', /\b(ns(ecs?)?|nanos|nano ?seconds?)\b/i],
  // Not a time zone, such as `US/Eastern`.
  ['us', /\b(us(ecs?)?|micros|micro ?seconds?)\b(?!\/| (?:east|cent|mount|pac))/i],
  ['ms', /\b(ms(ecs?)?|millis|milli ?seconds?)\b/i],
  ['s', /\b(s|secs?|seconds?)\b/i],
  ['min', /\b(mins?|minutes?)\b/i],
  ['h', /\b(h|hrs?|hours?)\b/i],
  ['days', /\b(d|days)\b/i],
]

export function timeUnitIn(title: string): TimeUnit | undefined {
  const words = wordsOf(title)
  return timeWords.find(([, spelling]) => spelling.test(words))?.[0]
}

/** A unit that ends a title or a bracket, or one that is spelt out anywhere. Not that of `W/m2`. */
const meterWord =
  /(?:^|[([ /.-])([numk]|(?:nano|micro|milli|kilo|mega) ?)?(?:(w[ ·⋅*.-]?h|watt[ -]?hours?)|(w|watts?)|j|joules?)(?: *[)\]]|$|(?<=watts|joules|kwh) (?!per ))/i

/** `MW` is a thousand million times `mW`, so only there does case count. */
export function meterUnitIn(title: string): MeterUnit | undefined {
  const [found, prefix = '', wattHours, watts] = meterWord.exec(wordsOf(title)) ?? []
  // `NW` and `NJ` are places.
  if (!found || prefix === 'N') return undefined
  const isMega = /^mega/i.test(prefix) || (prefix === 'M' && /M[WJ]/.test(found))
  const letter = isMega ? 'M' : /^micro/i.test(prefix) ? 'u' : prefix.charAt(0).toLowerCase()
  return `${letter}${wattHours ? 'Wh' : watts ? 'W' : 'J'}` as MeterUnit
}

/** Whether a number stands before a title's unit, as in `(0.1 W)`. It may be a factor, or a remark. */
export const hasFactor = (title: string): boolean =>
  /[([] ?[x×*]? ?(?!1 ?[a-zµμ]+[)\]])\d[\d.,e^-]* ?[a-zµμ]+ ?[)\]]\s*$/i.test(title)

export const factorProblem =
  'has a number before its unit. If that is a factor, multiply the column by it first.'

/** A cell such as `73.42 W`, as its figure and its unit. The unit is empty where it has none. */
export function partsOf(cell: string): [figure: string, unit: string] {
  const unit = /(?<=\d ?)[a-zµμ]{1,12}(?:(?<=w)[ ·⋅]h)?$/i.exec(cell.trimEnd())?.[0] ?? ''
  return [cell.trimEnd().slice(0, unit ? -unit.length : undefined), unit]
}

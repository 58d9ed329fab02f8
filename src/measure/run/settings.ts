import { codedError } from '../../errors.js'
import type { Meter } from '../meters/meter.js'
import type { Assumptions, Effort, Settings } from '../report/report.js'

/** Only the command can start fresh processes, so `measure` itself ignores `processes`. */
export const efforts = {
  quick: { warmUpSeconds: 0.3, rounds: 5, windowSeconds: 0.2, batterySteps: 5, processes: 1 },
  standard: { warmUpSeconds: 10, rounds: 10, windowSeconds: 2, batterySteps: 10, processes: 1 },
  publication: { warmUpSeconds: 60, rounds: 30, windowSeconds: 2, batterySteps: 20, processes: 10 },
} as const satisfies Record<Effort, object>

/** Time alone is resolved by a much shorter window than power is. */
const unmeteredQuickWindowSeconds = 0.06

export const defaultAssumptions: Assumptions = { watts: 25, batteryWattHours: 60 }

export function badOption(name: string, wanted: string, value: unknown): Error {
  const shown = typeof value === 'string' ? JSON.stringify(value) : String(value)
  return codedError('invalid-option', `${name} must be ${wanted}, not ${shown}.`, RangeError)
}

/** The error for a problem that a schema found in an option. */
export function refuseOption(problem: string): Error {
  return codedError('invalid-option', `${problem}.`, RangeError)
}

/** Zero, or a size from which no figure of a report can overflow. Files and options are held to this. */
export const isAmount = (value: number): boolean => value === 0 || (value >= 1e-30 && value <= 1e30)

export function positive(name: string, value: number): number {
  if (!(Number.isFinite(value) && value > 0)) throw badOption(name, 'a number above 0', value)
  if (isAmount(value)) return value
  throw badOption(name, 'from 1e-30 to 1e30', value)
}

export function notNegative(name: string, value: number): number {
  if (Number.isFinite(value) && value >= 0) return value
  throw badOption(name, 'a number, 0 or more', value)
}

export function wholeNumber(
  name: string,
  value: number,
  least: number,
  most = 2 ** 32 - 1,
): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value
  throw badOption(name, `a whole number from ${least} to ${most}`, value)
}

export function resolveAssumptions(given: Partial<Assumptions>, base: Assumptions): Assumptions {
  const radio = given.radioJoulesPerByte ?? base.radioJoulesPerByte
  return {
    watts: positive('watts', given.watts ?? base.watts),
    batteryWattHours: positive('batteryWattHours', given.batteryWattHours ?? base.batteryWattHours),
    ...(radio !== undefined && { radioJoulesPerByte: positive('radioJoulesPerByte', radio) }),
  }
}

/**
 * Only the steps that lie wholly inside a window count. Two periods hold one such step, and the
 * third allows for a sample that comes late.
 */
export function shortestWindowSeconds(
  meter: Pick<Meter, 'periodSeconds' | 'clockErrorMs'>,
): number {
  const { periodSeconds, clockErrorMs = 0 } = meter
  if (periodSeconds === undefined) return 0
  return Number((3 * periodSeconds + (2 * clockErrorMs) / 1000).toPrecision(2))
}

/** Checks the options and fills in what the effort implies. */
export function resolveSettings(given: Partial<Settings>, metered: boolean): Settings {
  const effort = given.effort ?? 'quick'
  if (!Object.hasOwn(efforts, effort)) {
    throw badOption('effort', `one of ${Object.keys(efforts).join(', ')}`, effort)
  }
  const preset = efforts[effort]
  // Anything longer may be meant for joining to a trace, which needs idle windows for net energy.
  const timeOnly =
    effort === 'quick' && !metered && (given.windowSeconds ?? 0) < preset.windowSeconds
  const windowSeconds = timeOnly ? unmeteredQuickWindowSeconds : preset.windowSeconds
  return {
    effort,
    rounds: wholeNumber('rounds', given.rounds ?? preset.rounds, 1),
    windowSeconds: positive('windowSeconds', given.windowSeconds ?? windowSeconds),
    warmUpSeconds: notNegative('warmUpSeconds', given.warmUpSeconds ?? preset.warmUpSeconds),
    idle: Boolean(given.idle ?? !timeOnly),
    seed: wholeNumber('seed', given.seed ?? Math.floor(Math.random() * 2 ** 32), 0),
    ...resolveAssumptions(given, defaultAssumptions),
  }
}

import { codedError } from '../../errors.js'
import { notNegative, oneOf, positive, wholeNumber } from '../../options.js'
import type { Meter } from '../meters/meter.js'
import type { Assumptions, Effort, Settings } from './report.js'

/** Only the command can start fresh processes, so `measure` itself always uses one. */
export const efforts = {
  quick: { warmUpSeconds: 0.3, rounds: 5, windowSeconds: 0.2, batterySteps: 5, processes: 1 },
  standard: { warmUpSeconds: 10, rounds: 10, windowSeconds: 2, batterySteps: 10, processes: 5 },
  publication: { warmUpSeconds: 60, rounds: 30, windowSeconds: 2, batterySteps: 20, processes: 10 },
} as const satisfies Record<Effort, object>

/** Time alone is resolved by a much shorter window than power is. */
const unmeteredQuickWindowSeconds = 0.06

export const assumptionNames = ['watts', 'batteryWattHours', 'radioJoulesPerByte'] as const

export const defaultAssumptions: Assumptions = { watts: 25, batteryWattHours: 60 }

/** The error for a problem that a schema found in an option. */
export function refuseOption(problem: string): Error {
  return codedError('invalid-option', `${problem}.`, RangeError)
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
  const effort = oneOf('effort', given.effort ?? 'quick', Object.keys(efforts) as Effort[])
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
    idle: oneOf('idle', given.idle ?? !timeOnly, [true, false]),
    seed: wholeNumber('seed', given.seed ?? Math.floor(Math.random() * 2 ** 32), 0),
    ...resolveAssumptions(given, defaultAssumptions),
  }
}

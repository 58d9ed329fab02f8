/** What the steps of a battery's gauge say about its drain, with bounds. */

import { codedError } from '../../errors.js'
import { assertOptions, badOption, notNegative, positive, wholeNumber } from '../../options.js'
import { divideBounds, type Estimate, mapEstimate } from '../statistics.js'

export interface BatteryReading {
  /** When it was seen, in wall-clock milliseconds. */
  readonly time: number
  /** The share of a full charge that is left, from 0 to 1. */
  readonly level: number
  readonly charging: boolean
  /** True where `charging` stands for a pack that discharges while mains power is connected. */
  readonly onWeakMains?: boolean
  /** The power that the battery itself reports, if it does. The drain is checked against it. */
  readonly watts?: number
}

export interface BatteryOptions {
  /** Today's capacity, not the design's. Without it there are no watts and no joules. */
  readonly capacityWattHours?: number
  /** The capacity's relative doubt. Default: 0.1, for a figure that was typed in. */
  readonly capacityDoubt?: number
  /** How late a change of level may be seen. Default: 120, the slowest refresh of a gauge or UPower. */
  readonly latencySeconds?: number
  /** The whole steps that an estimate needs. Default: 5. The least is 2. */
  readonly steps?: number
  /** Leaves out the first step, as after unplugging, where no reading on mains power can show that. */
  readonly justUnplugged?: boolean
}

export interface BatteryEstimate {
  /** Whole steps, between the first change of level that counts and the last. */
  readonly steps: number
  readonly start: number
  readonly end: number
  readonly operationsPerPercent: Estimate
  readonly operationsPerCharge: Estimate
  /** For the whole device. Null without a capacity. */
  readonly watts: Estimate | null
  readonly joulesPerOp: Estimate | null
  /** The mean of the power that the battery reported, if its readings had it. */
  readonly reportedWatts?: number
}

export const joulesPerWattHour = 3600

/** No portable pack gives more. With no capacity to go by: none empties faster. */
const mostWatts = 500
const leastChargeSeconds = 360
/** Beyond this factor outside the bounds, either the gauge or the reported power is plainly wrong. */
const mostDisagreement = 2

/** A pack's joules, with their doubt. The default doubt is that of a figure that was typed in. */
export function capacityJoules(wattHours: number, doubt = 0.1): Estimate {
  const mean = positive('capacityWattHours', wattHours) * joulesPerWattHour
  return { mean, low: mean * (1 - doubt), high: mean * (1 + doubt) }
}

/** The power and energy of a load that gets so many operations from a charge, at such a pace. */
export function costOfDrain(
  capacity: Estimate,
  operationsPerCharge: Estimate,
  operationsPerSecond: number,
): { watts: Estimate; joulesPerOp: Estimate } {
  const joulesPerOp = divideBounds(capacity, operationsPerCharge)
  const watts = mapEstimate(joulesPerOp, (joules) => joules * operationsPerSecond)
  if (watts.mean <= mostWatts) return { watts, joulesPerOp }
  throw implausible(`implies ${Math.round(watts.mean)} W, which no battery gives`)
}

function implausible(finding: string): Error {
  return codedError(
    'battery-implausible',
    `The fall of the battery's level ${finding}. The gauge jumped, or the capacity is wrong: check it, or use another meter.`,
  )
}

/**
 * Estimates the drain under one steady load. Feed it a reading at the start, then one at each
 * `levelchange` or `chargingchange`, or poll. Timing runs from one change of level to a later one,
 * so the unknown part of a step at each end never counts.
 */
export class BatteryEstimator {
  readonly stepsNeeded: number
  readonly #joules: Estimate | undefined
  readonly #latencySeconds: number
  readonly #changes: BatteryReading[] = []
  #last: BatteryReading | undefined
  #distrustNextChange: boolean
  /** The reported power, added up since the first change that counts. */
  readonly #reported = { joules: 0, seconds: 0 }
  #failure: Error | undefined

  constructor(options: BatteryOptions = {}) {
    assertOptions(options, [
      'capacityWattHours',
      'capacityDoubt',
      'latencySeconds',
      'steps',
      'justUnplugged',
    ])
    const { capacityWattHours, capacityDoubt } = options
    if (capacityDoubt !== undefined && !(notNegative('capacityDoubt', capacityDoubt) < 1)) {
      throw badOption('capacityDoubt', 'below 1', capacityDoubt)
    }
    this.stepsNeeded = wholeNumber('steps', options.steps ?? 5, 2)
    this.#latencySeconds = notNegative('latencySeconds', options.latencySeconds ?? 120)
    this.#distrustNextChange = options.justUnplugged ?? false
    if (capacityWattHours !== undefined) {
      this.#joules = capacityJoules(capacityWattHours, capacityDoubt)
    }
  }

  /** Whole steps seen so far. */
  get steps(): number {
    return Math.max(0, this.#changes.length - 1)
  }

  /** Until there are enough steps, counted from the last one. Null before the first. */
  get secondsLeft(): number | null {
    if (this.steps === 0) return null
    const { first, last } = this.#ends()
    const stepSeconds = (last.time - first.time) / 1000 / this.steps
    return Math.max(0, this.stepsNeeded - this.steps) * stepSeconds
  }

  /** Why this run is void, if it is. Start another estimator. */
  get failure(): Error | undefined {
    return this.#failure
  }

  /** Readings on mains power are ignored until the battery is first seen discharging. */
  observe(reading: BatteryReading): void {
    const { time, level, charging } = reading
    if (!(level >= 0 && level <= 1)) throw badOption('level', 'from 0 to 1', level)
    if (!Number.isFinite(time)) throw badOption('time', 'a number', time)
    const last = this.#last
    // Just unplugged, or full, a gauge's first step is far longer or shorter than the rest.
    if (charging || level === 1) this.#distrustNextChange = true
    if (charging) {
      const reason = reading.onWeakMains ? 'mains power was connected' : 'the battery was charging'
      if (last) this.#void('battery-charging', reason)
      return
    }
    this.#last = { ...reading }
    if (!last) return
    if (this.#changes.length > 0 && last.watts) {
      const seconds = (time - last.time) / 1000
      this.#reported.joules += last.watts * seconds
      this.#reported.seconds += seconds
    }
    if (time < last.time) this.interrupt('the clock was set back')
    else if (level > last.level) this.#void('battery-charging', "the battery's level rose")
    else if (level < last.level) {
      if (!this.#distrustNextChange) this.#changes.push(this.#last)
      this.#distrustNextChange = false
    }
  }

  /** Voids the run, as when the page was hidden: changes of level are then seen late. */
  interrupt(reason: string): void {
    this.#void('battery-interrupted', reason)
  }

  /** The drain, for a load that ran at this pace throughout. Throws if the run cannot tell. */
  estimate(operationsPerSecond: number): BatteryEstimate {
    if (!this.#joules) return this.estimateWithoutCapacity(operationsPerSecond)
    const drain = this.#drain(operationsPerSecond)
    const cost = costOfDrain(this.#joules, drain.operationsPerCharge, operationsPerSecond)
    const { reportedWatts } = drain
    if (reportedWatts && disagreement(cost.watts, reportedWatts) > mostDisagreement) {
      const [ours, theirs] = [cost.watts.mean, reportedWatts].map((watts) => watts.toFixed(1))
      throw implausible(`implies ${ours} W, but the battery reports ${theirs} W`)
    }
    return { ...drain, ...cost }
  }

  /** The same with no watts and no joules, which holds even if the capacity is wrong. */
  estimateWithoutCapacity(operationsPerSecond: number): BatteryEstimate {
    const drain = this.#drain(operationsPerSecond)
    const seconds = drain.operationsPerCharge.mean / operationsPerSecond
    if (seconds >= leastChargeSeconds) return drain
    throw implausible(`would empty it in ${Math.round(seconds)} s`)
  }

  #drain(operationsPerSecond: number): BatteryEstimate {
    positive('operationsPerSecond', operationsPerSecond)
    if (this.#failure) throw this.#failure
    if (!this.#last) throw noDischargingBattery()
    const { first, last } = this.#ends()
    if (this.steps < this.stepsNeeded || last.time === first.time) {
      throw codedError(
        'battery-too-short',
        `The run saw ${this.steps} whole steps of the battery's level, and needs ${this.stepsNeeded}. Let it run longer.`,
      )
    }
    const pace = { mean: operationsPerSecond, low: operationsPerSecond, high: operationsPerSecond }
    const operationsPerCharge = divideBounds(pace, this.#chargesPerSecond())
    const reportedWatts = this.#reported.joules / this.#reported.seconds
    return {
      steps: this.steps,
      start: first.time,
      end: last.time,
      operationsPerPercent: mapEstimate(operationsPerCharge, (count) => count / 100),
      operationsPerCharge,
      watts: null,
      joulesPerOp: null,
      ...(reportedWatts > 0 && { reportedWatts }),
    }
  }

  /**
   * The level at each end is in doubt by what drains during the gauge's latency. If the steps are
   * uneven, the gauge skips levels, so its rounding no longer cancels and adds the smallest step.
   */
  #chargesPerSecond(): Estimate {
    const { first, last } = this.#ends()
    const drop = first.level - last.level
    const seconds = (last.time - first.time) / 1000
    const sizes = this.#changes
      .slice(1)
      .map(({ level }, i) => (this.#changes[i]?.level ?? 0) - level)
    const largest = sizes.reduce((a, b) => Math.max(a, b))
    const smallest = sizes.reduce((a, b) => Math.min(a, b))
    const mean = drop / seconds
    const rounding = largest > 1.5 * smallest ? smallest : 0
    // However late a change was seen, it was seen before the next.
    const doubt = Math.min(mean * this.#latencySeconds + rounding, largest) / drop
    return { mean, low: mean * (1 - doubt), high: mean / (1 - doubt) }
  }

  #ends(): { first: BatteryReading; last: BatteryReading } {
    return {
      first: this.#changes[0] as BatteryReading,
      last: this.#changes.at(-1) as BatteryReading,
    }
  }

  #void(code: string, reason: string): void {
    this.#failure ??= codedError(code, `The battery run is void: ${reason}. Start it again.`)
  }
}

/** By what factor `watts` lies outside the bounds: at most 1 inside them, and NaN for NaN. */
export function disagreement({ mean, low, high }: Estimate, watts: number): number {
  return Math.max((low ?? mean) / watts, watts / (high ?? mean))
}

/** A browser shows no battery, and no permission to say, as a full one on mains power. */
export function noDischargingBattery(reading?: BatteryReading): Error {
  const problem = reading?.onWeakMains
    ? 'The battery is discharging, but mains power is online and carries an unknown share of the load.'
    : 'No discharging battery seen.'
  return codedError(
    'battery-not-discharging',
    `${problem} Unplug the device, or use another meter.`,
  )
}

/** The processor of Baldwin and others: bit-serial multipliers over a prime field, in stages. */
import type { CoordinateSystem } from '../../../catalog/coordinates.js'
import { assertOptions, badOption, oneOf, positive, wholeNumber } from '../../../options.js'
import { curveOf } from '../curves/built-in.js'
import type { LabCurve } from '../curves/types.js'
import { builtInLibrary, systemIn } from '../matrix.js'
import {
  type BaldwinDesign,
  baldwinDesigns,
  type PrintedBuild,
  type PrintedCost,
  printedDesigns,
} from './baldwin-designs.js'
import { type ScheduledFormula, scheduleFormula } from './schedule.js'

const PRINTED_BITS = 192
const CLOCKS_PER_ADDITION = 2
const POWER_CLOCK_HZ = 10e6
const AREA_TIME_CLOCK_HZ = 24e6

export interface BaldwinOptions {
  readonly design: BaldwinDesign
  /** Other formulas for the design's processor to run: a curve, and any system on it that has y. */
  readonly curve?: string | LabCurve | undefined
  readonly coordinates?: string | CoordinateSystem | undefined
  /** From 1 to 4. */
  readonly multipliers: number
  /** Schedule the lab's formulas (the default), or take the stages of the paper's Table 2. */
  readonly stages?: 'scheduled' | 'printed' | undefined
  /**
   * The paper charges a doubling for every bit on top of Jacobian additions that already hold
   * one. `'corrected'`, the default, counts each doubling once.
   */
  readonly accounting?: 'corrected' | 'printed' | undefined
  /** The length of the field and of the scalar. Default: that of the curve, which is 192. */
  readonly bits?: number | undefined
  /** The scalar's 1 bits. Default: half of them. */
  readonly weight?: number | undefined
  /** These three default to the paper's figures for the design. The power is at 10 MHz. */
  readonly clockMHz?: number | undefined
  readonly slices?: number | undefined
  readonly milliwatts?: number | undefined
}

export interface BaldwinOperation {
  readonly formula: ScheduledFormula
  readonly productStages: number
  readonly additionStages: number
  readonly clocks: number
  /** How often one scalar multiplication is charged for it. */
  readonly times: number
}

/** The options as they were applied, and the cost of one scalar multiplication. */
export type BaldwinResult = {
  readonly [Key in Exclude<keyof BaldwinOptions, 'curve' | 'coordinates'>]-?: NonNullable<
    BaldwinOptions[Key]
  >
} & {
  /** The lab's variant with the same formulas. */
  readonly variant: string
  readonly double: BaldwinOperation
  readonly add: BaldwinOperation
  readonly cycles: number
  readonly seconds: number
  /** As the paper has it: the power at 10 MHz times the time at `clockMHz`. */
  readonly joules: number
  /** With power and time at one clock. */
  readonly joulesAt10MHz: number
  /** Slices times seconds at 24 MHz, the paper's unit. */
  readonly areaTime: number
}

/** Stages, cycles, time, energy and area-time of one of the paper's sixteen processors. */
export function baldwinModel(options: BaldwinOptions): BaldwinResult {
  assertOptions(options, [
    'design',
    'curve',
    'coordinates',
    'multipliers',
    'stages',
    'accounting',
    'bits',
    'weight',
    'clockMHz',
    'slices',
    'milliwatts',
  ])
  const { design, multipliers, stages = 'scheduled', accounting = 'corrected' } = options
  oneOf('design', design, baldwinDesigns)
  oneOf('stages', stages, ['scheduled', 'printed'])
  oneOf('accounting', accounting, ['corrected', 'printed'])
  wholeNumber('multipliers', multipliers, 1, 4)
  const { algorithm, builds, ...own } = printedDesigns[design]
  const curve = curveOf(options.curve ?? own.curve)
  const coordinates = systemIn(builtInLibrary, options.coordinates ?? own.coordinates)
  if (stages === 'printed' && (options.curve ?? options.coordinates) !== undefined) {
    throw badOption('stages', '"scheduled" for formulas that the paper does not have', stages)
  }
  if (coordinates.addition === 'differential') {
    throw badOption(
      'coordinates',
      'a system with y, since no design has a ladder',
      coordinates.name,
    )
  }
  const { bits = curve.fieldBits } = options
  wholeNumber('bits', bits, 2, 65536)
  const { weight = Math.ceil(bits / 2) } = options
  wholeNumber('weight', weight, 1, bits)
  const printed = builds[multipliers - 1] as PrintedBuild
  const { clockMHz = printed[0], slices = printed[1], milliwatts = printed[2] } = options
  for (const [name, value] of Object.entries({ clockMHz, slices, milliwatts }))
    positive(name, value)

  function charge(formula: ScheduledFormula, cost: PrintedCost, times: number): BaldwinOperation {
    if (stages === 'printed') {
      const [productStages, additionStages, printedClocks] = cost
      const clocks = printedClocks + (bits - PRINTED_BITS) * productStages
      return { formula, productStages, additionStages, clocks, times }
    }
    const schedule = scheduleFormula({ curve, coordinates, formula, multipliers })
    const [productStages, additionStages] = [schedule.stages.length, schedule.additions]
    const clocks = bits * productStages + CLOCKS_PER_ADDITION * additionStages
    return { formula, productStages, additionStages, clocks, times }
  }

  // The Jacobian designs schedule an addition together with the doubling before it.
  const merged = own.coordinates.startsWith('jacobian')
  const doublings = merged && accounting === 'corrected' ? bits - weight : bits
  const double = charge(
    algorithm === 'always' ? 'double-then-add' : 'double',
    printed[3],
    doublings,
  )
  const add = charge(merged ? 'double-then-add' : 'add', printed[4], weight)
  const cycles = double.times * double.clocks + add.times * add.clocks
  const seconds = cycles / (clockMHz * 1e6)
  return {
    design,
    multipliers,
    stages,
    accounting,
    bits,
    weight,
    clockMHz,
    slices,
    milliwatts,
    variant: `${curve.name}/${coordinates.name}/${algorithm}/${curve.form === 'binary' ? 'itoh-tsujii' : 'fermat'}`,
    double,
    add,
    cycles,
    seconds,
    joules: (milliwatts / 1000) * seconds,
    joulesAt10MHz: ((milliwatts / 1000) * cycles) / POWER_CLOCK_HZ,
    areaTime: (slices * cycles) / AREA_TIME_CLOCK_HZ,
  }
}

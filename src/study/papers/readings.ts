/** A report as the papers read it. Whatever it lacks is null, never an error. */
import { codedError } from '../../errors.js'
import {
  cheapest,
  perRound,
  type Quantity,
  ratio,
  type Terms,
  total,
} from '../../measure/report/compare.js'
import { type Estimate, type Report, reportFormat } from '../../measure/report/report.js'
import { combine, Rounds } from '../../measure/report/rounds.js'
import { mapEstimate, sum } from '../../measure/statistics.js'

/** One workload's time less another's, such as a multiplication without its last step. */
export type Difference = readonly [whole: string, part: string]

export class Readings {
  readonly report: Report | undefined
  readonly modelled: boolean
  /** What stands behind a ratio of joules. A model's watts cancel, and leave a ratio of times. */
  readonly energyEvidence: 'energy' | 'time'
  /** Whether the watts are those of the platform or the device, and not the processor's alone. */
  readonly beyondProcessor: boolean

  constructor(report: Report | undefined) {
    if (report !== undefined && report?.format !== reportFormat) {
      const message =
        'A paper judges a report, as measure or readReport of curvewatt/measure gives it.'
      throw codedError('wrong-type', message, TypeError)
    }
    this.report = report
    this.modelled = report?.basis === 'modelled'
    this.energyEvidence = this.modelled ? 'time' : 'energy'
    this.beyondProcessor = report?.basis === 'battery' || /^psys/.test(report?.scope ?? '')
  }

  /** The report, if it has a result for every one of the workloads. */
  private holding(...terms: readonly Terms[]): Report | undefined {
    const has = (name: string) => this.report?.results.some(({ workload }) => workload === name)
    return terms.flat().every(has) ? this.report : undefined
  }

  total(terms: Terms, quantity: Quantity = 'seconds'): Estimate | null {
    const report = this.holding(terms)
    return report ? total(report, terms, quantity) : null
  }

  ratio(top: Terms, bottom: Terms, quantity: Quantity = 'seconds'): Estimate | null {
    const report = this.holding(top, bottom)
    return report ? ratio(report, top, bottom, quantity) : null
  }

  /** Those that no other is faster than, over the whole interval. None if the report lacks one. */
  fastest(workloads: readonly string[]): string[] {
    const report = this.holding(workloads)
    return report ? cheapest(report, workloads, 'seconds') : []
  }

  /**
   * The mean over rounds of a function of each round's times, which it gets in the order of
   * `workloads`. For sums and differences; quotients want `ratioOf`.
   */
  meanOf(workloads: readonly string[], figure: (...times: number[]) => number): Estimate | null {
    const report = this.holding(workloads)
    if (!report) return null
    const columns = workloads.map((workload) => perRound(report, workload))
    const shared = combine(columns, (...times) => sum(times))
    const values = combine(columns, figure)
    return values.size === shared.size ? new Rounds(report).estimate(values) : null
  }

  /** As `meanOf`, by the geometric mean. Null if noise takes any round's figure to zero or below. */
  ratioOf(workloads: readonly string[], figure: (...times: number[]) => number): Estimate | null {
    const logarithm = this.meanOf(workloads, (...times) => Math.log(figure(...times)))
    return logarithm && mapEstimate(logarithm, Math.exp)
  }

  difference(terms: Difference): Estimate | null {
    return this.meanOf(terms, (whole, part) => whole - part)
  }

  ratioOfDifferences(top: Difference, bottom: Difference): Estimate | null {
    return this.ratioOf([...top, ...bottom], (a, b, c, d) =>
      c > d ? (a - b) / (c - d) : Number.NaN,
    )
  }
}

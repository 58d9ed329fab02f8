import type { Estimate, Report } from '../../measure/report/report.js'
import type { WorkloadEntry } from '../workloads/types.js'

export type PaperId = 'banerjee' | 'polyakova' | 'baldwin' | 'keller' | 'antao'

export type Verdict = 'holds' | 'differs' | 'unresolved' | 'needs-meter'

/** What a claim is judged by. One about energy is judged by `time` where energy is only modelled. */
export type Evidence = 'time' | 'energy' | 'power' | 'count' | 'hardware-model'

/** One claim of a paper, beside what was found here. The texts are plain, and ready to show. */
export interface Claim {
  /** Stable, and unique within its paper. */
  readonly id: string
  readonly claim: string
  /** The paper's figure. */
  readonly paper: string
  /** Ours, with its interval if it was measured. */
  readonly here: string
  readonly verdict: Verdict
  /** What `here` must be for the claim to hold, and the evidence in words. */
  readonly rule: string
  readonly evidence: Evidence
  /** The numbers that the rule was applied to, with null for any that the report lacks. */
  readonly figures: readonly (Estimate | null)[]
  readonly note?: string
}

/** The figures behind some claims, as plain text. Each row has a cell for every column. */
export interface FindingsTable {
  readonly title: string
  readonly columns: readonly string[]
  readonly rows: readonly (readonly string[])[]
}

export interface Findings {
  readonly claims: readonly Claim[]
  readonly tables: readonly FindingsTable[]
}

/** A published study: what to measure, and how to judge the measurement. */
export interface Paper {
  readonly id: PaperId
  readonly authors: readonly string[]
  readonly title: string
  /** What the authors measured on. */
  readonly platform: string
  /** What is repeated here, in a sentence or two. */
  readonly experiment: string
  /** What to measure, as `loadWorkloads` of `curvewatt/workloads` takes it. Loads no WebAssembly. */
  workloads(): WorkloadEntry[]
  /**
   * Judges a report of those workloads. It measures nothing: it loads the lab for counts and
   * hardware models. A claim whose workloads the report lacks is `unresolved`, so without a report
   * only the counted and the modelled claims are decided.
   */
  judge(report?: Report): Promise<Findings>
}

/** The ways in which a paper's file states a claim. None takes a verdict: each computes it. */
import type { Estimate } from '../../measure/report/report.js'
import type { Readings } from './readings.js'
import { type Rule, type Show, verdictOn } from './rules.js'
import type { Claim, Evidence } from './types.js'
import { showFigures, times } from './wording.js'

const evidenceWords: Readonly<Record<Evidence, string>> = {
  time: 'by time',
  energy: 'by energy',
  power: 'by power',
  count: 'counted',
  'hardware-model': 'by the hardware model',
}

type Statement = Pick<Claim, 'id' | 'claim' | 'paper' | 'note'>

interface Figures extends Statement {
  readonly figures: readonly (Estimate | null)[]
  readonly rule: Rule
  /** Default: as a ratio. */
  readonly show?: Show
}

/** A claim that every figure meets a rule. */
export function figuresClaim(evidence: Evidence, given: Figures): Claim {
  const { id, claim, paper, note, figures, rule, show = times } = given
  const verdict = verdictOn(rule, figures)
  const deciding = figures
    .filter((figure) => figure !== null)
    .filter((figure) => verdict !== 'holds' && verdictOn(rule, [figure]) === verdict)
  return {
    ...{ id, claim, paper },
    here: showFigures(figures, show, deciding),
    verdict,
    rule: `${figures.length > 1 ? 'each ' : ''}${rule.describe(show)}, ${evidenceWords[evidence]}`,
    ...{ evidence, figures },
    ...(note && { note }),
  }
}

/** A claim about watts, which a model cannot test. */
export function powerClaim({ modelled }: Readings, given: Figures): Claim {
  const claim = figuresClaim('power', given)
  return modelled ? { ...claim, here: 'no meter', verdict: 'needs-meter' } : claim
}

/** A claim about the processor's own watts, which a meter of the whole device cannot test either. */
export function processorPowerClaim(readings: Readings, given: Figures): Claim {
  const claim = powerClaim(readings, given)
  if (!readings.beyondProcessor) return claim
  return { ...claim, here: 'no meter of the processor alone', verdict: 'needs-meter', figures: [] }
}

/** A claim that ours is exactly the paper's: a count, a size or a winner, written the same way. */
export function sameClaim(evidence: Evidence, given: Statement & { here: string }): Claim {
  const { id, claim, paper, here, note } = given
  const verdict = here === paper ? 'holds' : 'differs'
  return {
    id,
    claim,
    paper,
    here,
    verdict,
    rule: `the same, ${evidenceWords[evidence]}`,
    evidence,
    figures: [],
    ...(note && { note }),
  }
}

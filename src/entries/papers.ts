/** Five published studies of what elliptic curves cost, and their claims judged on this machine. */
export { getPaper, papers, timeOnlySettings } from '../study/papers/all.js'
export { paperChart } from '../study/papers/charts.js'
export {
  makeReproduction,
  type ReproducedPaper,
  type Reproduction,
  type ReproductionOptions,
  readReproduction,
  reproducePaper,
  type SavedClaim,
} from '../study/papers/reproduction.js'
export { verdictMeanings } from '../study/papers/rules.js'
export type {
  Claim,
  Evidence,
  Findings,
  FindingsTable,
  Paper,
  PaperId,
  Verdict,
} from '../study/papers/types.js'

/** Five published studies of what elliptic curves cost, and their claims judged on this machine. */
export { getPaper, papers, timeOnlySettings } from '../papers/all.js'
export { verdictMeanings } from '../papers/rules.js'
export type {
  Claim,
  Evidence,
  Findings,
  FindingsTable,
  Paper,
  PaperId,
  Verdict,
} from '../papers/types.js'

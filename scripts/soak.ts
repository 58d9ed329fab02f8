/** Compares random exchanges with OpenSSL's: npm run soak -- --help */
import { program } from 'commander'
import { wholeNumber } from '../src/cli/options.js'
import { setBackend } from '../src/entries/index.js'
import { allCurves } from '../src/generated/all-curves.js'
import { EXCHANGES_PER_ROUND, runRound } from './evidence/exchanges.js'

/** The oracle is ten times slower on the other curves, which share what these two leave. */
const SHARES: Readonly<Record<string, number>> = { 'P-256': 0.52, X25519: 0.38 }
const OTHER_SHARE = 0.1 / (allCurves.length - 2)

const values = program
  .name('npm run soak --')
  .description("compare random exchanges with OpenSSL's, on both back ends where Node has them")
  .option('--exchanges <count>', 'how many, over all curves', wholeNumber(1), 1_000_000)
  .option('--seed <text>', 'what the keys are drawn from', 'soak')
  .parse()
  .opts<{ exchanges: number; seed: string }>()

const { node, openssl } = process.versions
console.log(`Node ${node}, OpenSSL ${openssl}, seed ${JSON.stringify(values.seed)}\n`)
console.log('| Curve | Baseline | Relaxed | Seconds |\n| --- | --: | --: | --: |')
let total = 0
for (const curve of allCurves) {
  const share = SHARES[curve.name] ?? OTHER_SHARE
  const start = performance.now()
  const counts = { simd: 0, 'relaxed-simd': 0 }
  for (let round = 0; round * EXCHANGES_PER_ROUND < values.exchanges * share; round++) {
    setBackend(round % 2 ? 'simd' : 'auto')
    runRound(curve, `${values.seed} ${round}`)
    counts[curve.backend()] += EXCHANGES_PER_ROUND
    total += EXCHANGES_PER_ROUND
  }
  const seconds = ((performance.now() - start) / 1000).toFixed(1)
  console.log(`| ${curve.name} | ${counts.simd} | ${counts['relaxed-simd']} | ${seconds} |`)
}
console.log(`\nAll ${total} exchanges agree.`)

/**
 * Compares a million random exchanges with OpenSSL's. Rounds alternate between the back ends, where
 * the engine has both.
 *
 *   npm run soak [-- --exchanges 1000000 --seed TEXT]
 */
import { parseArgs } from 'node:util'
import { setBackend } from '../src/entries/index.js'
import { allCurves } from '../src/generated/all-curves.js'
import { EXCHANGES_PER_ROUND, runRound } from './evidence/exchanges.js'

/** The oracle is ten times slower on the other curves, which share what these two leave. */
const SHARES: Readonly<Record<string, number>> = { 'P-256': 0.52, X25519: 0.38 }
const OTHER_SHARE = 0.1 / (allCurves.length - 2)

const { values } = parseArgs({
  options: {
    exchanges: { type: 'string', default: '1000000' },
    seed: { type: 'string', default: 'soak' },
  },
})
const wanted = Number(values.exchanges)
if (!Number.isSafeInteger(wanted) || wanted < 1) {
  console.error('--exchanges must be a whole number above 0.')
  process.exit(2)
}

const { node, openssl } = process.versions
console.log(`Node ${node}, OpenSSL ${openssl}, seed ${JSON.stringify(values.seed)}\n`)
console.log('| Curve | Baseline | Relaxed | Seconds |\n| --- | --: | --: | --: |')
let total = 0
for (const curve of allCurves) {
  const share = SHARES[curve.name] ?? OTHER_SHARE
  const start = performance.now()
  const counts = { simd: 0, 'relaxed-simd': 0 }
  for (let round = 0; round * EXCHANGES_PER_ROUND < wanted * share; round++) {
    setBackend(round % 2 ? 'simd' : 'auto')
    runRound(curve, `${values.seed} ${round}`)
    counts[curve.backend()] += EXCHANGES_PER_ROUND
    total += EXCHANGES_PER_ROUND
  }
  const seconds = ((performance.now() - start) / 1000).toFixed(1)
  console.log(`| ${curve.name} | ${counts.simd} | ${counts['relaxed-simd']} | ${seconds} |`)
}
console.log(`\nAll ${total} exchanges agree.`)

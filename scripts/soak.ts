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

/** Parts in a thousand. The oracle is ten times slower on the other curves. */
const SHARES: Readonly<Record<string, number>> = {
  'P-256': 520,
  X25519: 380,
  secp256k1: 20,
  'P-384': 8,
  'P-521': 4,
  'P-192': 16,
  'B-163': 12,
  'K-163': 12,
  'B-233': 9,
  'K-233': 9,
  'B-283': 5,
  'K-283': 5,
}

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
  const share = SHARES[curve.name]
  if (!share) throw new Error(`${curve.name} has no share of the exchanges`)
  const start = performance.now()
  const counts = { simd: 0, 'relaxed-simd': 0 }
  for (let round = 0; round * EXCHANGES_PER_ROUND < (wanted * share) / 1000; round++) {
    setBackend(round % 2 ? 'simd' : 'auto')
    runRound(curve, `${values.seed} ${round}`)
    counts[curve.backend()] += EXCHANGES_PER_ROUND
    total += EXCHANGES_PER_ROUND
  }
  const seconds = ((performance.now() - start) / 1000).toFixed(1)
  console.log(`| ${curve.name} | ${counts.simd} | ${counts['relaxed-simd']} | ${seconds} |`)
}
console.log(`\nAll ${total} exchanges agree.`)

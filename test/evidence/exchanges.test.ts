import { expect, test } from 'vitest'
import { EXCHANGES_PER_ROUND, runRound } from '../../scripts/evidence/exchanges.js'
import { p256 } from '../../src/entries/p256.js'
import { allCurves } from '../../src/generated/all-curves.js'
import { thinned } from '../support/sweeps.js'

test.each(thinned(allCurves, 7))(
  `${EXCHANGES_PER_ROUND} random $name exchanges agree with OpenSSL`,
  (curve) => {
    expect(() => runRound(curve, 'test')).not.toThrow()
  },
)

test.each([
  ['getPublicKey', (...call) => p256.getPublicKey(...call).reverse()],
  ['deriveSecret', (...call) => p256.deriveSecret(...call).reverse()],
  ['deriveSecrets', (...call) => p256.deriveSecrets(...call).fill(null, -1)],
])('a wrong %s is noticed', (name, wrong) => {
  expect(() => runRound({ ...p256, [name]: wrong }, 'test')).toThrow(/and OpenSSL/)
})

import { afterEach, expect, test, vi } from 'vitest'
import { binaryCurves } from '../../src/catalog/binary-curves.js'
import { weierstrassCurves } from '../../src/catalog/prime-curves.js'
import { p256 } from '../../src/entries/index.js'
import { allCurves } from '../../src/generated/all-curves.js'
import { thrownBy, toBigInt } from '../support/bytes.js'

afterEach(() => vi.unstubAllGlobals())

test.each([...weierstrassCurves, ...binaryCurves])(
  '$name draws from the whole range',
  ({ name, n }) => {
    const { randomSecretKey } = allCurves.find((curve) => curve.name === name).utils
    const eighths = Array(8).fill(0)
    for (let i = 0; i < 8000; i++) eighths[Number((8n * toBigInt(randomSecretKey())) / n)]++
    // Each count is 1000 ± 30, so these bounds fail by chance less than once in 10^9 runs.
    expect(eighths.map((count) => count > 790 && count < 1210)).toEqual(Array(8).fill(true))
  },
)

test('a draw that is out of range is replaced, not reduced', () => {
  const draws = [0xff, 0x00, 0x42]
  vi.stubGlobal('crypto', { getRandomValues: (bytes) => bytes.fill(draws.shift()) })
  expect(p256.keygen().secretKey).toEqual(new Uint8Array(32).fill(0x42))
})

test.each([undefined, { getRandomValues: (bytes) => bytes }])('no key comes from %o', (crypto) => {
  vi.stubGlobal('crypto', crypto)
  expect(thrownBy(() => p256.keygen()).code).toBe('no-randomness')
})

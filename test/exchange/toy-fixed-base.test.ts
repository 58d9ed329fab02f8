/** Public keys on toy curves that are long enough for every addition of a fixed-base product. */
import { describe, expect, test } from 'vitest'
import { longToyCurves } from '../../scripts/wasm/toy-prime-curves.js'
import { FORM_UNCOMPRESSED } from '../../src/crypto/common/layout.js'
import { publicKeyOf } from '../../src/crypto/exchange/abi.js'
import { thinned } from '../support/sweeps.js'
import { multiplesOfGenerator, toyKernel } from '../support/toy-curves.js'
import { backends } from '../support/wasm.js'

describe.each(longToyCurves)('$name', (curve) => {
  const size = Math.ceil(curve.field.p.toString(2).length / 8)
  const points = multiplesOfGenerator(curve)
  const scalars = thinned([...points.keys()].slice(1), 31)

  test.each(backends)(`${scalars.length} public keys on %s`, (backend) => {
    const kernel = toyKernel(curve.name, backend, size)
    const key = Buffer.alloc(size)
    const wrong = scalars.filter((k) => {
      key.writeUIntBE(k, 0, size)
      const point = Buffer.from(publicKeyOf(kernel, key, FORM_UNCOMPRESSED))
      return points[k].some((value, i) => point.readUIntBE(1 + i * size, size) !== value)
    })
    expect(wrong.slice(0, 10)).toEqual([])
  })
})

import { setFlagsFromString } from 'node:v8'

import { fromHex, toHex } from '../support/bytes.js'

export { fromHex, toHex }

/** Node 20 has relaxed SIMD behind a flag; later versions have it on. */
export function enableRelaxedSimd() {
  if (process.versions.node.startsWith('20.'))
    setFlagsFromString('--experimental-wasm-relaxed-simd')
}

/** Fp2 in BigInt, sharing nothing with the code under test. An element is [real, imaginary]. */
function fp2(p, fieldBytes) {
  const mod = (a) => ((a % p) + p) % p
  function invertReal(a) {
    let [r, next, t, nextT] = [p, mod(a), 0n, 1n]
    while (next !== 0n) [r, next, t, nextT] = [next, r % next, nextT, t - (r / next) * nextT]
    return mod(t)
  }
  const of = (real, imaginary = 0) => [mod(BigInt(real)), mod(BigInt(imaginary))]
  const add = (...terms) => terms.reduce(([a, b], [c, d]) => of(a + c, b + d))
  const sub = ([a, b], [c, d]) => of(a - c, b - d)
  const mul = (...factors) => factors.reduce(([a, b], [c, d]) => of(a * c - b * d, a * d + b * c))
  const div = (x, [c, d]) => mul(x, of(c, -d), of(invertReal(c * c + d * d)))
  const partToBytes = (part) => [
    ...fromHex(part.toString(16).padStart(2 * fieldBytes, '0')).reverse(),
  ]
  const encode = (...elements) => Uint8Array.from(elements.flat().flatMap(partToBytes))
  function decode(bytes) {
    const part = (i) =>
      BigInt(`0x${toHex(bytes.slice(i * fieldBytes, (i + 1) * fieldBytes).reverse())}`)
    return Array.from({ length: bytes.length / fieldBytes / 2 }, (_, i) => [
      part(2 * i),
      part(2 * i + 1),
    ])
  }
  return { p, fieldBytes, of, add, sub, mul, div, encode, decode }
}

export const fields = {
  p503: fp2(2n ** 250n * 3n ** 159n - 1n, 63),
  p751: fp2(2n ** 372n * 3n ** 239n - 1n, 94),
}

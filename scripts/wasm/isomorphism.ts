/** Trading a curve's a for -3, which has cheaper doublings, as RFC 5639 does for its t1 curves. */
import type { WeierstrassCurve } from '../../src/catalog/prime-curves.js'
import { invert, mod, power } from '../../src/study/lab/fields/numbers.js'

/** With a `scale`, this is the image of another curve under (x, y) -> (x·scale², y·scale³). */
export type WorkingCurve = WeierstrassCurve & { readonly scale?: bigint }

/** The curve to compute on: this one if its a is 0 or -3, and otherwise its image with a = -3. */
export function workingCurve(curve: WeierstrassCurve): WorkingCurve {
  const { name, a, b, gx, gy } = curve
  const { p } = curve.field
  if (a === 0n || a === -3n) return curve
  // For p = 3 modulo 4, this gives the root of a square that is itself a square.
  const root = (square: bigint) => power(square, (p + 1n) / 4n, p)
  const scale = root(root(mod(-3n * invert(a, p), p)))
  const scaled = (value: bigint, exponent: bigint) => mod(value * scale ** exponent, p)
  if (scaled(a, 4n) !== p - 3n) throw new Error(`${name} is isomorphic to no curve with a = -3`)
  return { ...curve, a: -3n, b: scaled(b, 6n), gx: scaled(gx, 2n), gy: scaled(gy, 3n), scale }
}

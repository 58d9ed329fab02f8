/** Elements, points and equations, as messages and tables show them. */
import type { Equation, Point } from './types.js'

/** In decimal where it can be followed by hand. Elements of a binary field are always in hex. */
export function elementText(value: bigint, curve: Equation): string {
  return 'p' in curve && curve.p >> 32n === 0n ? `${value}` : `0x${value.toString(16)}`
}

export function pointText(point: Point | null, curve: Equation): string {
  return point ? `(${elementText(point.x, curve)}, ${elementText(point.y, curve)})` : 'O'
}

/** Such as y² = x³ + 5x + 7 over F_37. */
export function equationText(curve: Equation): string {
  const { a } = curve
  if (curve.form === 'binary') {
    const terms = curve.polynomial.map((power) => ['1', 't'][power] ?? `t^${power}`)
    const right = `x³ + ${elementText(a, curve)}·x² + ${elementText(curve.b, curve)}`
    return `y² + xy = ${right} over GF(2)[t]/(${terms.join(' + ')})`
  }
  if (curve.form === 'edwards') return `${a}x² + y² = 1 + ${curve.d}x²y² over F_${curve.p}`
  if (curve.form === 'montgomery') return `${curve.b}y² = x³ + ${a}x² + x over F_${curve.p}`
  return `y² = x³ + ${a}x + ${curve.b} over F_${curve.p}`
}

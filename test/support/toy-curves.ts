import { startKernel } from '../../src/crypto/common/curve-abi.js'
import { prebuilt } from './wasm.js'

/** A value below 65,536 as two big-endian bytes. */
export const pair = (value) => [value >> 8, value & 255]

/** i·G for every i, by schoolbook chords and tangents; the identity is left undefined. */
export function multiplesOfGenerator(curve) {
  const [p, a, gx, gy, n] = [curve.field.p, curve.a, curve.gx, curve.gy, curve.n].map(Number)
  const mod = (value) => ((value % p) + p) % p
  const inverses = [0, 1]
  for (let i = 2; i < p; i++) inverses.push(mod(-Math.floor(p / i) * inverses[p % i]))
  const divide = (top, bottom) => mod(top * inverses[mod(bottom)])
  const points = [undefined, [gx, gy]]
  while (points.length < n) {
    const [x, y] = points.at(-1)
    const slope = points.length === 2 ? divide(3 * x * x + a, 2 * y) : divide(y - gy, x - gx)
    const sumX = mod(slope * slope - x - gx)
    points.push([sumX, mod(slope * (x - sumX) - y)])
  }
  return points
}

export const toyModule = (name, backend) =>
  new WebAssembly.Module(prebuilt(`test/${name}${backend === 'simd' ? '' : '-relaxed'}`))

export const toyKernel = (name, backend, fieldBytes = 2) =>
  startKernel(toyModule(name, backend), fieldBytes, backend)

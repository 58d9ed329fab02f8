/** One curve's two modules, each started on first use, and the checks on what goes into them. */
import { type Inversion, inversions } from '../../catalog/algorithms.js'
import { type CoordinateSystem, coordinateSystems } from '../../catalog/coordinates.js'
import type { LabCurve, Point } from '../../catalog/lab-curves.js'
import { codedError } from '../../errors.js'
import { typeName } from '../../runtime/bytes.js'
import type { WasmSource } from '../../runtime/instantiate.js'
import { LabKernel, type Setting } from './abi.js'

/** The same C, compiled without hooks and with them. */
export interface Builds {
  readonly timed: WasmSource
  readonly counted: WasmSource
}

/** How many bits longer than the field a scalar may be. */
const SPARE_SCALAR_BITS = 8

function assertBigInt(value: unknown, what: string): asserts value is bigint {
  if (typeof value === 'bigint') return
  const message = `${what} must be a bigint, such as 5n, not ${typeName(value)}.`
  throw codedError('wrong-type', message, TypeError)
}

export class Bench {
  readonly curve: LabCurve
  private readonly builds: Builds
  private readonly kernels: Partial<Record<keyof Builds, LabKernel>> = {}

  constructor(curve: LabCurve, builds: Builds) {
    this.curve = curve
    this.builds = builds
  }

  /** Checks that the point's coordinates are field elements. `start` checks the rest. */
  setting(
    coordinates: CoordinateSystem,
    inversion: Inversion,
    point: Point = this.curve.generator,
  ): Setting {
    const { name, fieldSize, family, fieldBits } = this.curve
    if (typeof point !== 'object' || point === null) {
      const message = `The point must be an object { x, y }, not ${typeName(point)}.`
      throw codedError('wrong-type', message, TypeError)
    }
    const { x, y } = point
    for (const [axis, value] of Object.entries({ x, y })) {
      assertBigInt(value, `The point's ${axis}`)
      if (value >= 0n && value < fieldSize) continue
      const limit = family === 'binary' ? `2^${fieldBits}` : 'p'
      const message = `The point is not on ${name}: its ${axis} must be from 0 to ${limit} - 1.`
      throw codedError('out-of-range', message, RangeError)
    }
    return {
      coordinates: coordinateSystems.indexOf(coordinates),
      inversion: inversions.indexOf(inversion),
      x,
      y,
    }
  }

  checkScalar(k: bigint): bigint {
    assertBigInt(k, 'The scalar')
    const bits = this.curve.fieldBits + SPARE_SCALAR_BITS
    if (k >> BigInt(bits) === 0n) return k
    const message = `A scalar on ${this.curve.name} must be from 0 to 2^${bits} - 1.`
    throw codedError('out-of-range', message, RangeError)
  }

  /** A build with the setting in force. Throws if the module refuses the setting's point. */
  start(build: keyof Builds, setting: Setting): LabKernel {
    const { name, fieldBits } = this.curve
    this.kernels[build] ??= new LabKernel(this.builds[build], Math.ceil(fieldBits / 8))
    const kernel = this.kernels[build]
    const verdict = kernel.prepare(setting)
    if (verdict === 'accepted') return kernel
    if (verdict === 'off-curve') {
      throw codedError('not-on-curve', `The point is not on ${name}.`, RangeError)
    }
    if (setting.x === 0n) {
      const message = 'The point has x = 0, by which the x-only ladders divide.'
      throw codedError('x-zero', message, RangeError)
    }
    const message = `The point is outside the prime-order subgroup of ${name}: it cannot be collapsed.`
    throw codedError('wrong-subgroup', message, RangeError)
  }
}

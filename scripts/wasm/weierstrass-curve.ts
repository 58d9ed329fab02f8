/** The constants that curve/weierstrass/parameters.h states. */

import { invert } from '../../src/study/lab/fields/numbers.js'
import type { Constants } from './constants.js'
import { glvConstants } from './glv.js'
import { orderConstants } from './integer.js'
import type { WorkingCurve } from './isomorphism.js'
import type { FieldBuild } from './prime-field.js'

/** Those of the curve, its field and its order. */
export function weierstrassConstants(curve: WorkingCurve, field: FieldBuild): Constants {
  const { a, b, gx, gy, n, scale = 1n } = curve
  const { p } = curve.field
  return {
    ...field.constants,
    ...orderConstants(n, field.integerDigits),
    CURVE_A_IS_ZERO: a === 0n,
    CURVE_A_IS_MINUS_3: a === -3n,
    CURVE_A: field.element(a),
    CURVE_A_THIRD: field.element(a * invert(3n, p)),
    CURVE_B: field.element(b),
    CURVE_GX: field.element(gx),
    CURVE_GY: field.element(gy),
    ROOT_EXPONENT_DIGITS: field.integer((p + 1n) / 4n),
    CURVE_IS_MAPPED: scale !== 1n,
    MAP_X: field.element(scale ** 2n),
    MAP_Y: field.element(scale ** 3n),
    UNMAP_X: field.element(invert(scale ** 2n, p)),
    UNMAP_Y: field.element(invert(scale ** 3n, p)),
    CURVE_HAS_GLV: a === 0n,
    ...(a === 0n && glvConstants(curve, field)),
  }
}

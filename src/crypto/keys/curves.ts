/** The curve objects that a caller hands over, and the choice among them. */
import { type CurveName, findCurveName } from '../../catalog/names.js'
import { codedError } from '../../errors.js'
import type { Curve } from '../exchange/types.js'

/** The catalog's record of a curve object. Throws for anything else. */
export function nameOf(curve: Curve): CurveName {
  const name = typeof curve?.deriveSecret === 'function' && findCurveName(String(curve.name))
  if (name) return name
  const message = "The curve must be a curve object, such as p256 from 'curvewatt'."
  throw codedError('wrong-type', message, TypeError)
}

export function allowedCurves<Kind extends Curve>(curve: Kind | readonly Kind[]): Kind[] {
  const curves = [...new Set([curve].flat() as Kind[])]
  if (curves.length === 0) throw codedError('wrong-type', 'The list of curves is empty.', TypeError)
  for (const each of curves) nameOf(each)
  return curves
}

/** The allowed curve that the input names. If it names none, there must be no choice. */
export function chooseCurve<Kind extends Curve>(
  curves: readonly Kind[],
  named: readonly (CurveName | undefined)[],
): Kind {
  const [name, other] = new Set(named.flatMap((each) => each?.name ?? []))
  if (other) {
    throw codedError(
      'curve-mismatch',
      `The input names two different curves: ${name} and ${other}.`,
    )
  }
  const [curve, rival] = curves.filter((each) => name === undefined || each.name === name)
  if (!curve) {
    const allowed = curves.map((each) => each.name).join(' or ')
    throw codedError('wrong-curve', `The key is on the curve ${name}, not on ${allowed}.`)
  }
  if (rival && name === undefined) {
    const message = 'A raw key does not name its curve. Pass a single curve.'
    throw codedError('curve-needed', message)
  }
  return curve
}

import { findCurveName } from '../../catalog/names.js'
import type { Sec1Curve, XdhCurve } from '../../crypto/exchange/types.js'
import { codedError } from '../../errors.js'
import { curveLoaders } from '../../generated/curve-loaders.js'

/** Fetches the exchange curve of this name or alias, and no other's module. */
export async function loadCurve(name: string): Promise<Sec1Curve | XdhCurve> {
  const load = curveLoaders[findCurveName(name)?.name ?? '']
  if (!load) throw codedError('workload-unavailable', `There is no exchange on ${name}.`)
  return load()
}

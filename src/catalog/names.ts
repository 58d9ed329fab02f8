/** Every exchange curve of the catalog in one list, and finding one by any of its names. */
import { binaryCurves } from './binary-curves.js'
import type { CurveIdentity } from './identity.js'
import { montgomeryCurves } from './montgomery-curves.js'
import { weierstrassCurves } from './prime-curves.js'

export interface CurveName extends CurveIdentity {
  /** Prime and binary curves have SEC 1 keys; Montgomery curves have those of RFC 7748. */
  readonly kind: 'prime' | 'binary' | 'montgomery'
}

function listCurves(): CurveName[] {
  const ofKind = (kind: CurveName['kind'], curves: readonly CurveIdentity[]) =>
    curves.map((curve) => ({ ...curve, kind }))
  const all = [
    ...ofKind('prime', weierstrassCurves),
    ...ofKind('montgomery', montgomeryCurves),
    ...ofKind('binary', binaryCurves),
  ]
  return [...all.filter(({ dated }) => !dated), ...all.filter(({ dated }) => dated)]
}

export const curveNames: readonly CurveName[] = /* @__PURE__ */ listCurves()

/** The curve with this name, id or alias, in any letter case. */
export function findCurveName(text: string): CurveName | undefined {
  const wanted = text.toLowerCase()
  return curveNames.find(({ name, id, aliases }) =>
    [name, id, ...aliases].some((each) => each.toLowerCase() === wanted),
  )
}

/** What the modules that sign and those that verify have in common. */
import { type WeierstrassCurve, weierstrassCurves } from '../../../src/catalog/prime-curves.js'
import * as layout from '../../../src/crypto/sign/layout.js'
import { byteLength } from '../../../src/study/lab/fields/numbers.js'
import { type Constants, statusConstants } from '../../wasm/constants.js'
import { recordConstants } from '../../wasm/layouts.js'
import type { FieldBuild } from '../../wasm/prime-field.js'
import { sha256Constants, tagState } from '../../wasm/sha256.js'
import { toyCurves } from '../../wasm/toy-prime-curves.js'
import { weierstrassConstants } from '../../wasm/weierstrass-curve.js'

/** secp256k1 and the toy curves of its shape, each with the beginning of its modules' names. */
export const signatureCurves: readonly (readonly [string, WeierstrassCurve])[] = [
  ...weierstrassCurves.filter(({ id }) => id === 'secp256k1').map((c) => [c.id, c] as const),
  ...toyCurves.filter(({ a }) => a === 0n).map((c) => [`test/${c.name}`, c] as const),
]

export function signatureConstants(curve: WeierstrassCurve, field: FieldBuild): Constants {
  const fieldBytes = byteLength(curve.field.p)
  return {
    ...weierstrassConstants(curve, field),
    ...recordConstants(fieldBytes),
    ...sha256Constants,
    ...statusConstants(layout.failures),
    CHUNK_BYTES: layout.CHUNK_BYTES,
    CLAIM_BYTES: layout.claimBytes(fieldBytes),
    SUM_CAPACITY: layout.SUM_CAPACITY,
    TAG_STATE_AUX: tagState('BIP0340/aux'),
    TAG_STATE_NONCE: tagState('BIP0340/nonce'),
    TAG_STATE_CHALLENGE: tagState('BIP0340/challenge'),
  }
}

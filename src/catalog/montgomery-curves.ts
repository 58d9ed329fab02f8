import type { CurveIdentity } from './identity.js'
import { field448, field25519, type PrimeField } from './prime-fields.js'

/** v² = u³ + au² + u, with h·n points and a point (gu, gv) of prime order n. From RFC 7748. */
export interface MontgomeryCurve {
  readonly name: string
  readonly field: PrimeField
  readonly a: bigint
  readonly gu: bigint
  readonly gv: bigint
  readonly n: bigint
  readonly h: 4 | 8
}

export const curve25519: MontgomeryCurve & CurveIdentity = {
  name: 'X25519',
  id: 'x25519',
  summary: 'X25519, as in RFC 7748.',
  aliases: ['curve25519'],
  oid: '1.3.101.110',
  jwk: 'X25519',
  field: field25519,
  a: 486662n,
  gu: 9n,
  gv: 14781619447589544791020593568409986887264606134616475288964881837755586237401n,
  n: 2n ** 252n + 27742317777372353535851937790883648493n,
  h: 8,
}

const curve448: MontgomeryCurve & CurveIdentity = {
  name: 'X448',
  id: 'x448',
  summary: 'X448, as in RFC 7748.',
  aliases: ['curve448'],
  oid: '1.3.101.111',
  jwk: 'X448',
  field: field448,
  a: 156326n,
  gu: 5n,
  gv: 355293926785568175264127502063783334808976399387714271831880898435169088786967410002932673765864550910142774147268105838985595290606362n,
  n: 2n ** 446n - 0x8335dc163bb124b65129c96fde933d8d723a70aadc873d6d54a7bb0dn,
  h: 4,
}

export const montgomeryCurves: readonly (MontgomeryCurve & CurveIdentity)[] = [curve25519, curve448]

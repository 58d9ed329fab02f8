/** What the exchange curves are called, here and elsewhere. */
export interface CurveName {
  readonly name: string
  /** The export and the subpath: `import { p256 } from 'curvewatt/p256'`. */
  readonly id: string
  readonly kind: 'prime' | 'binary' | 'x25519'
  readonly aliases: readonly string[]
  /** The object identifier in key files. */
  readonly oid: string
  /** The `crv` of a JSON Web Key, where one is registered. */
  readonly jwk?: string
}

type Row = [string, string, CurveName['kind'], oid: string, aliases: string[], hasJwk?: true]

const rows: readonly Row[] = [
  ['P-256', 'p256', 'prime', '1.2.840.10045.3.1.7', ['prime256v1', 'secp256r1'], true],
  ['P-384', 'p384', 'prime', '1.3.132.0.34', ['secp384r1'], true],
  ['P-521', 'p521', 'prime', '1.3.132.0.35', ['secp521r1'], true],
  ['secp256k1', 'secp256k1', 'prime', '1.3.132.0.10', ['k256'], true],
  ['X25519', 'x25519', 'x25519', '1.3.101.110', ['curve25519'], true],
  ['P-192', 'p192', 'prime', '1.2.840.10045.3.1.1', ['prime192v1', 'secp192r1']],
  ['B-163', 'b163', 'binary', '1.3.132.0.15', ['sect163r2']],
  ['K-163', 'k163', 'binary', '1.3.132.0.1', ['sect163k1']],
  ['B-233', 'b233', 'binary', '1.3.132.0.27', ['sect233r1']],
  ['K-233', 'k233', 'binary', '1.3.132.0.26', ['sect233k1']],
  ['B-283', 'b283', 'binary', '1.3.132.0.17', ['sect283r1']],
  ['K-283', 'k283', 'binary', '1.3.132.0.16', ['sect283k1']],
]

export const curveNames: readonly CurveName[] = /* @__PURE__ */ rows.map(
  ([name, id, kind, oid, aliases, hasJwk]) => ({
    name,
    id,
    kind,
    oid,
    aliases,
    ...(hasJwk && { jwk: name }),
  }),
)

/** The curve with this name, id or alias, in any letter case. */
export function findCurveName(text: string): CurveName | undefined {
  const wanted = text.toLowerCase()
  return curveNames.find(
    ({ name, id, aliases }) =>
      name.toLowerCase() === wanted || id === wanted || aliases.includes(wanted),
  )
}

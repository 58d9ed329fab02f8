/** The key encapsulation mechanisms: the levels of ML-KEM (FIPS 203), and its hybrids with curves. */

/** What a KEM is called, here and elsewhere. */
export interface KemName {
  readonly kind: 'ml-kem' | 'hybrid'
  /** As in WebCrypto. */
  readonly name: string
  /** The export, as in @noble/post-quantum. */
  readonly id: string
  readonly aliases: readonly string[]
  /** The object identifier in key files (RFC 9935). Hybrids have none. */
  readonly oid?: string
}

/** A row of FIPS 203, Table 2. */
export interface MlKemLevel extends KemName {
  readonly kind: 'ml-kem'
  readonly oid: string
  /** k: the polynomials in a vector. */
  readonly rank: number
  /** η₁: the width of the noise in a secret vector. */
  readonly eta1: number
  /** du and dv: the bits that a ciphertext keeps of each coefficient of its two parts. */
  readonly uBits: number
  readonly vBits: number
}

export const mlKem512: MlKemLevel = {
  kind: 'ml-kem',
  name: 'ML-KEM-512',
  id: 'ml_kem512',
  aliases: ['MLKEM512'],
  oid: '2.16.840.1.101.3.4.4.1',
  rank: 2,
  eta1: 3,
  uBits: 10,
  vBits: 4,
}

export const mlKem768: MlKemLevel = {
  kind: 'ml-kem',
  name: 'ML-KEM-768',
  id: 'ml_kem768',
  aliases: ['MLKEM768'],
  oid: '2.16.840.1.101.3.4.4.2',
  rank: 3,
  eta1: 2,
  uBits: 10,
  vBits: 4,
}

export const mlKem1024: MlKemLevel = {
  kind: 'ml-kem',
  name: 'ML-KEM-1024',
  id: 'ml_kem1024',
  aliases: ['MLKEM1024'],
  oid: '2.16.840.1.101.3.4.4.3',
  rank: 4,
  eta1: 2,
  uBits: 11,
  vBits: 5,
}

export const mlKemLevels: readonly MlKemLevel[] = [mlKem512, mlKem768, mlKem1024]

/** A hybrid of draft-irtf-cfrg-concrete-hybrid-kems. */
export interface HybridScheme extends KemName {
  readonly kind: 'hybrid'
  /** The name of its curve. */
  readonly curve: string
  /** What ends the input of the hash that combines the two secrets. */
  readonly label: string
  /** The random bytes from which a secret key on the curve is chosen. */
  readonly curveSeedBytes: number
}

export const mlKem768X25519: HybridScheme = {
  kind: 'hybrid',
  name: 'MLKEM768-X25519',
  id: 'ml_kem768_x25519',
  aliases: ['X-Wing', 'XWing'],
  curve: 'X25519',
  label: '\\.//^\\',
  curveSeedBytes: 32,
}

export const mlKem768P256: HybridScheme = {
  kind: 'hybrid',
  name: 'MLKEM768-P256',
  id: 'ml_kem768_p256',
  aliases: [],
  curve: 'P-256',
  label: 'MLKEM768-P256',
  curveSeedBytes: 128,
}

export const mlKem1024P384: HybridScheme = {
  kind: 'hybrid',
  name: 'MLKEM1024-P384',
  id: 'ml_kem1024_p384',
  aliases: [],
  curve: 'P-384',
  label: 'MLKEM1024-P384',
  curveSeedBytes: 48,
}

export const hybridSchemes: readonly HybridScheme[] = [mlKem768X25519, mlKem768P256, mlKem1024P384]

export const kemNames: readonly KemName[] = /* @__PURE__ */ (() => [
  ...mlKemLevels,
  ...hybridSchemes,
])()

/** The KEM with this name, id or alias, in any letter case. */
export function findKemName(text: string): KemName | undefined {
  const wanted = text.toLowerCase()
  return kemNames.find(({ name, id, aliases }) =>
    [name, id, ...aliases].some((each) => each.toLowerCase() === wanted),
  )
}

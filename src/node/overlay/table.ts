/** What the overlay replaces in noble's packages, and in which of their versions. */

/** One of our exports: the entry that has it, and its name. */
export type Replacement = readonly [entry: string, name: string]

interface NobleModule {
  /** The versions that are known to give our bytes: from the first, and below the second. */
  readonly versions: readonly [string, string]
  /** By noble's name. A version that lacks a name is left without it. */
  readonly exports: Readonly<Record<string, Replacement>>
}

const curves = (exports: NobleModule['exports']): NobleModule => ({
  versions: ['1.0.0', '3.0.0'],
  exports,
})

/** The curves of these ids, which noble calls by the same names. */
const named = (...ids: string[]) =>
  Object.fromEntries(ids.map((id): [string, Replacement] => [id, [id, id]]))

/** noble 1 has each NIST curve in a module of its own too, and also under its name in SEC 2. */
const nist = (...sizes: number[]) =>
  Object.fromEntries(
    sizes.flatMap((size) =>
      [`p${size}`, `secp${size}r1`].map((name): [string, Replacement] => [
        name,
        [`p${size}`, `p${size}`],
      ]),
    ),
  )

const kems = (entry: string, names: Record<string, string>) =>
  Object.fromEntries(
    Object.entries(names).map(([theirs, ours]): [string, Replacement] => [theirs, [entry, ours]]),
  )

/** By import path, less any `.js`. */
export const nobleModules: Readonly<Record<string, NobleModule>> = {
  '@noble/curves/secp256k1': curves(named('secp256k1', 'schnorr')),
  '@noble/curves/nist': curves(nist(256, 384, 521)),
  '@noble/curves/p256': curves(nist(256)),
  '@noble/curves/p384': curves(nist(384)),
  '@noble/curves/p521': curves(nist(521)),
  '@noble/curves/ed25519': curves(named('x25519')),
  '@noble/curves/ed448': curves(named('x448')),
  '@noble/curves/misc': curves(named('brainpoolP256r1', 'brainpoolP384r1', 'brainpoolP512r1')),
  // Before 1.0 any release may change its bytes, as the drafts that these follow have done.
  '@noble/post-quantum/ml-kem': {
    versions: ['0.4.1', '0.9.0'],
    exports: kems('ml-kem', {
      ml_kem512: 'ml_kem512',
      ml_kem768: 'ml_kem768',
      ml_kem1024: 'ml_kem1024',
    }),
  },
  '@noble/post-quantum/hybrid': {
    versions: ['0.5.4', '0.9.0'],
    exports: kems('hybrid', {
      ml_kem768_x25519: 'ml_kem768_x25519',
      MLKEM768X25519: 'ml_kem768_x25519',
      XWing: 'ml_kem768_x25519',
      ml_kem768_p256: 'ml_kem768_p256',
      MLKEM768P256: 'ml_kem768_p256',
      ml_kem1024_p384: 'ml_kem1024_p384',
      MLKEM1024P384: 'ml_kem1024_p384',
    }),
  },
}

/** Matches those paths, with or without `.js`. */
export const NOBLE_IMPORT = new RegExp(`^(${Object.keys(nobleModules).join('|')})(\\.js)?$`)

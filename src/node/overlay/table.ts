/** What the overlay replaces in noble's packages, and in which of their versions. */

export interface Replacement {
  /** The export of `curvewatt/overlay-runtime` that makes the copy. */
  readonly adapter: string
  /** Our entry that has the object. */
  readonly entry: string
  /** Its name there, which is also noble's main name for it. */
  readonly name: string
}

interface NobleModule {
  /** The versions that are known to give our bytes: from the first, and below the second. */
  readonly versions: readonly [string, string]
  /** By noble's name. A version that lacks a name is left without it. */
  readonly exports: Readonly<Record<string, Replacement>>
}

type Exports = NobleModule['exports']

/** One of our objects, under its own name and under each other that noble has for it. */
const object = (adapter: string, entry: string, name: string, ...aliases: string[]): Exports =>
  Object.fromEntries([name, ...aliases].map((each) => [each, { adapter, entry, name }]))

const curve = (adapter: string, id: string, ...aliases: string[]) =>
  object(adapter, id, id, ...aliases)
const nist = (size: number) => curve('sec1Curve', `p${size}`, `secp${size}r1`)
const brainpool = (size: number) => curve('sec1Curve', `brainpoolP${size}r1`)
const mlKem = (level: number) => object('mlKem', 'ml-kem', `ml_kem${level}`)
const hybrid = (name: string, ...aliases: string[]) =>
  object('hybridKem', 'hybrid', name, ...aliases)

const between = (first: string, limit: string, objects: Exports[]): NobleModule => ({
  versions: [first, limit],
  exports: Object.assign({}, ...objects),
})
const curves = (...objects: Exports[]) => between('1.0.0', '3.0.0', objects)

/** By import path, less any `.js`. */
export const nobleModules: Readonly<Record<string, NobleModule>> = {
  '@noble/curves/secp256k1': curves(
    curve('secp256k1Curve', 'secp256k1'),
    curve('schnorrScheme', 'schnorr'),
  ),
  '@noble/curves/nist': curves(nist(256), nist(384), nist(521)),
  // noble 1 has each NIST curve in a module of its own too.
  '@noble/curves/p256': curves(nist(256)),
  '@noble/curves/p384': curves(nist(384)),
  '@noble/curves/p521': curves(nist(521)),
  '@noble/curves/ed25519': curves(curve('xdhCurve', 'x25519')),
  '@noble/curves/ed448': curves(curve('xdhCurve', 'x448')),
  '@noble/curves/misc': curves(brainpool(256), brainpool(384), brainpool(512)),
  // Before 1.0 any release may change its bytes, as the drafts that these follow have done.
  '@noble/post-quantum/ml-kem': between('0.4.1', '0.9.0', [mlKem(512), mlKem(768), mlKem(1024)]),
  '@noble/post-quantum/hybrid': between('0.5.4', '0.9.0', [
    hybrid('ml_kem768_x25519', 'MLKEM768X25519', 'XWing'),
    hybrid('ml_kem768_p256', 'MLKEM768P256'),
    hybrid('ml_kem1024_p384', 'MLKEM1024P384'),
  ]),
}

/** Matches those paths, with or without `.js`. */
export const NOBLE_IMPORT = new RegExp(`^(${Object.keys(nobleModules).join('|')})(\\.js)?$`)

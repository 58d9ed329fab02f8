import type { CurveIdentity } from './identity.js'

/** GF(2^m) in a polynomial basis. An element is a bigint whose bit i is the coefficient of tⁱ. */
export interface BinaryField {
  /** Odd, so that the half-trace solves quadratics. */
  readonly m: number
  /** The exponents of the field polynomial's other terms, highest first. None exceeds m/2. */
  readonly terms: readonly number[]
}

export const field163: BinaryField = { m: 163, terms: [7, 6, 3, 0] }
export const field233: BinaryField = { m: 233, terms: [74, 0] }
export const field283: BinaryField = { m: 283, terms: [12, 7, 5, 0] }

/**
 * y² + xy = x³ + ax² + b, with h·n points and a generator (gx, gy) of prime order n. From
 * FIPS 186-4 and SEC 2.
 */
export interface BinaryCurveParameters {
  readonly name: string
  readonly field: BinaryField
  readonly a: 0n | 1n
  readonly b: bigint
  readonly gx: bigint
  readonly gy: bigint
  readonly n: bigint
  readonly h: 2 | 4
}

export const binaryCurves: readonly (BinaryCurveParameters & CurveIdentity)[] = [
  {
    name: 'B-163',
    id: 'b163',
    summary: 'ECDH on B-163 (sect163r2), which NIST has deprecated. About 80 bits of security.',
    aliases: ['sect163r2'],
    oid: '1.3.132.0.15',
    dated: true,
    field: field163,
    a: 1n,
    b: 0x20a601907b8c953ca1481eb10512f78744a3205fdn,
    gx: 0x3f0eba16286a2d57ea0991168d4994637e8343e36n,
    gy: 0xd51fbc6c71a0094fa2cdd545b11c5c0c797324f1n,
    n: 0x40000000000000000000292fe77e70c12a4234c33n,
    h: 2,
  },
  {
    name: 'K-163',
    id: 'k163',
    summary: 'ECDH on K-163 (sect163k1), which NIST has deprecated. About 80 bits of security.',
    aliases: ['sect163k1'],
    oid: '1.3.132.0.1',
    dated: true,
    field: field163,
    a: 1n,
    b: 1n,
    gx: 0x2fe13c0537bbc11acaa07d793de4e6d5e5c94eee8n,
    gy: 0x289070fb05d38ff58321f2e800536d538ccdaa3d9n,
    n: 0x4000000000000000000020108a2e0cc0d99f8a5efn,
    h: 2,
  },
  {
    name: 'B-233',
    id: 'b233',
    summary: 'ECDH on B-233 (sect233r1), which NIST has deprecated.',
    aliases: ['sect233r1'],
    oid: '1.3.132.0.27',
    dated: true,
    field: field233,
    a: 1n,
    b: 0x66647ede6c332c7f8c0923bb58213b333b20e9ce4281fe115f7d8f90adn,
    gx: 0xfac9dfcbac8313bb2139f1bb755fef65bc391f8b36f8f8eb7371fd558bn,
    gy: 0x1006a08a41903350678e58528bebf8a0beff867a7ca36716f7e01f81052n,
    n: 0x1000000000000000000000000000013e974e72f8a6922031d2603cfe0d7n,
    h: 2,
  },
  {
    name: 'K-233',
    id: 'k233',
    summary: 'ECDH on K-233 (sect233k1), which NIST has deprecated.',
    aliases: ['sect233k1'],
    oid: '1.3.132.0.26',
    dated: true,
    field: field233,
    a: 0n,
    b: 1n,
    gx: 0x17232ba853a7e731af129f22ff4149563a419c26bf50a4c9d6eefad6126n,
    gy: 0x1db537dece819b7f70f555a67c427a8cd9bf18aeb9b56e0c11056fae6a3n,
    n: 0x8000000000000000000000000000069d5bb915bcd46efb1ad5f173abdfn,
    h: 4,
  },
  {
    name: 'B-283',
    id: 'b283',
    summary: 'ECDH on B-283 (sect283r1), which NIST has deprecated.',
    aliases: ['sect283r1'],
    oid: '1.3.132.0.17',
    dated: true,
    field: field283,
    a: 1n,
    b: 0x27b680ac8b8596da5a4af8a19a0303fca97fd7645309fa2a581485af6263e313b79a2f5n,
    gx: 0x5f939258db7dd90e1934f8c70b0dfec2eed25b8557eac9c80e2e198f8cdbecd86b12053n,
    gy: 0x3676854fe24141cb98fe6d4b20d02b4516ff702350eddb0826779c813f0df45be8112f4n,
    n: 0x3ffffffffffffffffffffffffffffffffffef90399660fc938a90165b042a7cefadb307n,
    h: 2,
  },
  {
    name: 'K-283',
    id: 'k283',
    summary: 'ECDH on K-283 (sect283k1), which NIST has deprecated.',
    aliases: ['sect283k1'],
    oid: '1.3.132.0.16',
    dated: true,
    field: field283,
    a: 0n,
    b: 1n,
    gx: 0x503213f78ca44883f1a3b8162f188e553cd265f23c1567a16876913b0c2ac2458492836n,
    gy: 0x1ccda380f1c9e318d90f95d07e5426fe87e45c0e8184698e45962364e34116177dd2259n,
    n: 0x1ffffffffffffffffffffffffffffffffffe9ae2ed07577265dff7f94451e061e163c61n,
    h: 4,
  },
]

import type { CurveIdentity } from './identity.js'
import {
  type PrimeField,
  p192Field,
  p256Field,
  p384Field,
  p521Field,
  secp256k1Field,
} from './prime-fields.js'

/** y² = x³ + ax + b, with a generator (gx, gy) of prime order n. From FIPS 186-4 and SEC 2. */
export interface WeierstrassCurve {
  readonly name: string
  readonly field: PrimeField
  readonly a: bigint
  readonly b: bigint
  readonly gx: bigint
  readonly gy: bigint
  readonly n: bigint
}

export const weierstrassCurves: readonly (WeierstrassCurve & CurveIdentity)[] = [
  {
    name: 'P-192',
    id: 'p192',
    summary: 'ECDH on NIST P-192 (secp192r1). Dated: it gives about 96 bits of security.',
    aliases: ['prime192v1', 'secp192r1'],
    oid: '1.2.840.10045.3.1.1',
    dated: true,
    field: p192Field,
    a: -3n,
    b: 0x64210519e59c80e70fa7e9ab72243049feb8deecc146b9b1n,
    gx: 0x188da80eb03090f67cbf20eb43a18800f4ff0afd82ff1012n,
    gy: 0x7192b95ffc8da78631011ed6b24cdd573f977a11e794811n,
    n: 0xffffffffffffffffffffffff99def836146bc9b1b4d22831n,
  },
  {
    name: 'P-256',
    id: 'p256',
    summary: 'ECDH on NIST P-256 (secp256r1, prime256v1).',
    aliases: ['prime256v1', 'secp256r1'],
    oid: '1.2.840.10045.3.1.7',
    jwk: 'P-256',
    field: p256Field,
    a: -3n,
    b: 0x5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604bn,
    gx: 0x6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296n,
    gy: 0x4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5n,
    n: 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551n,
  },
  {
    name: 'P-384',
    id: 'p384',
    summary: 'ECDH on NIST P-384 (secp384r1).',
    aliases: ['secp384r1'],
    oid: '1.3.132.0.34',
    jwk: 'P-384',
    field: p384Field,
    a: -3n,
    b: 0xb3312fa7e23ee7e4988e056be3f82d19181d9c6efe8141120314088f5013875ac656398d8a2ed19d2a85c8edd3ec2aefn,
    gx: 0xaa87ca22be8b05378eb1c71ef320ad746e1d3b628ba79b9859f741e082542a385502f25dbf55296c3a545e3872760ab7n,
    gy: 0x3617de4a96262c6f5d9e98bf9292dc29f8f41dbd289a147ce9da3113b5f0b8c00a60b1ce1d7e819d7a431d7c90ea0e5fn,
    n: 0xffffffffffffffffffffffffffffffffffffffffffffffffc7634d81f4372ddf581a0db248b0a77aecec196accc52973n,
  },
  {
    name: 'P-521',
    id: 'p521',
    summary: 'ECDH on NIST P-521 (secp521r1).',
    aliases: ['secp521r1'],
    oid: '1.3.132.0.35',
    jwk: 'P-521',
    field: p521Field,
    a: -3n,
    b: 0x51953eb9618e1c9a1f929a21a0b68540eea2da725b99b315f3b8b489918ef109e156193951ec7e937b1652c0bd3bb1bf073573df883d2c34f1ef451fd46b503f00n,
    gx: 0xc6858e06b70404e9cd9e3ecb662395b4429c648139053fb521f828af606b4d3dbaa14b5e77efe75928fe1dc127a2ffa8de3348b3c1856a429bf97e7e31c2e5bd66n,
    gy: 0x11839296a789a3bc0045c8a5fb42c7d1bd998f54449579b446817afbd17273e662c97ee72995ef42640c550b9013fad0761353c7086a272c24088be94769fd16650n,
    n: 0x1fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa51868783bf2f966b7fcc0148f709a5d03bb5c9b8899c47aebb6fb71e91386409n,
  },
  {
    name: 'secp256k1',
    id: 'secp256k1',
    summary: 'ECDH on secp256k1.',
    aliases: ['k256'],
    oid: '1.3.132.0.10',
    jwk: 'secp256k1',
    field: secp256k1Field,
    a: 0n,
    b: 7n,
    gx: 0x79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798n,
    gy: 0x483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8n,
    n: 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141n,
  },
]

export interface KemName {
  readonly name: string
  readonly id: string
  readonly kind: 'ml-kem' | 'hybrid'
  readonly aliases: readonly string[]
  readonly oid?: string
}
export const kemNames: readonly KemName[] = [
  {
    name: 'ML-KEM-512',
    id: 'ml_kem512',
    kind: 'ml-kem',
    aliases: [],
    oid: '2.16.840.1.101.3.4.4.1',
  },
  {
    name: 'ML-KEM-768',
    id: 'ml_kem768',
    kind: 'ml-kem',
    aliases: [],
    oid: '2.16.840.1.101.3.4.4.2',
  },
  {
    name: 'ML-KEM-1024',
    id: 'ml_kem1024',
    kind: 'ml-kem',
    aliases: [],
    oid: '2.16.840.1.101.3.4.4.3',
  },
  { name: 'MLKEM768-X25519', id: 'ml_kem768_x25519', kind: 'hybrid', aliases: ['X-Wing'] },
  { name: 'MLKEM768-P256', id: 'ml_kem768_p256', kind: 'hybrid', aliases: [] },
  { name: 'MLKEM1024-P384', id: 'ml_kem1024_p384', kind: 'hybrid', aliases: [] },
]
export function findKemName(text: string): KemName | undefined {
  const wanted = text.toLowerCase()
  return kemNames.find(({ name, id, aliases }) =>
    [name, id, ...aliases].some((each) => each.toLowerCase() === wanted),
  )
}

import type { Bytes } from '../../runtime/bytes.js'
export interface Kem {
  readonly name: string
  readonly lengths: {
    seed: number
    secretKey: number
    publicKey: number
    cipherText: number
    msgRand: number
  }
  keygen(seed?: Uint8Array): { secretKey: Bytes; publicKey: Bytes }
  getPublicKey(secretKey: Uint8Array): Bytes
  encapsulate(
    publicKey: Uint8Array,
    randomness?: Uint8Array,
  ): { cipherText: Bytes; sharedSecret: Bytes }
  decapsulate(cipherText: Uint8Array, secretKey: Uint8Array): Bytes
}

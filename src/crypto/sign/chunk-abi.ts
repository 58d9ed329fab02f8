import { CHUNK_BYTES } from './layout.js'

/** A module that hashes what is put in its chunk. */
export interface Absorber {
  readonly exports: { absorb(length: number): void }
  readonly heap: Uint8Array
  readonly chunkAddress: number
}

/** Hashes a whole message. Cutting it up calls its methods, so it must be a copy of our own. */
export function absorb({ exports, heap, chunkAddress }: Absorber, message: Uint8Array): void {
  for (let start = 0; start < message.length; start += CHUNK_BYTES) {
    const chunk =
      message.length > CHUNK_BYTES ? message.subarray(start, start + CHUNK_BYTES) : message
    heap.set(chunk, chunkAddress)
    exports.absorb(chunk.length)
  }
}

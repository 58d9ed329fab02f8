import { Gunzip } from 'fflate'
import { codedError } from '../../errors.js'
import { checkFileSize } from '../file-content.js'

/** Deflate packs a thousand to one at most, so the limit is seen within 16 MB of passing it. */
const pieceBytes = 16_384

export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b

/** The Firefox Profiler saves with gzip. The limit on a file's size holds for what is unpacked. */
export function gunzip(packed: Uint8Array): Uint8Array {
  const pieces: Uint8Array[] = []
  let size = 0
  const stream = new Gunzip((piece) => {
    pieces.push(piece)
    size += piece.length
  })
  for (let at = 0; at < packed.length; at += pieceBytes) {
    try {
      stream.push(packed.subarray(at, at + pieceBytes), at + pieceBytes >= packed.length)
    } catch {
      throw codedError(
        'unknown-trace',
        'This compressed file is damaged or cut off. Save it again.',
      )
    }
    checkFileSize(size)
  }
  const bytes = new Uint8Array(size)
  for (const piece of pieces.reverse()) {
    size -= piece.length
    bytes.set(piece, size)
  }
  return bytes
}

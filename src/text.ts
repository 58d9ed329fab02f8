import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js'

const pieceBytes = 65_536

/**
 * The text of a file, in pieces, so that a large one is never held twice. It is UTF-8, or what its
 * byte order mark says. A byte that is not UTF-8, such as a Latin-1 `°`, becomes U+FFFD. The
 * library also works in Jest's jsdom, which has no TextDecoder of its own.
 */
export function* textPieces(bytes: Uint8Array): Generator<string, void> {
  const decoder = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8')
  for (let at = 0; at < bytes.length; at += pieceBytes) {
    const end = at + pieceBytes
    yield decoder.decode(bytes.subarray(at, end), { stream: end < bytes.length })
  }
}

export const textOf = (bytes: Uint8Array): string => [...textPieces(bytes)].join('')

/** UTF-16 with no byte order mark reads as its ASCII characters, with one NUL beside each. */
export const skipNuls = (text: string): string => text.replace(/(?<!\0)\0(?!\0)/g, '')

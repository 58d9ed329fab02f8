/** Bytes as `node:crypto` takes and gives them: in any view, or as text in one of Buffer's encodings. */
import { codedError } from '../../errors.js'
import { type Bytes, fromHex, typeName } from '../../runtime/bytes.js'
import { fromBase64, leavingNoMatch, toBase64, toBase64Url, toHex } from '../common/spelling.js'

export type Encoding =
  | 'hex'
  | 'base64'
  | 'base64url'
  | 'latin1'
  | 'binary'
  | 'ascii'
  | 'utf8'
  | 'utf-8'
  | 'utf16le'
  | 'utf-16le'
  | 'ucs2'
  | 'ucs-2'

export type BinaryLike = string | ArrayBuffer | ArrayBufferView

interface Codec {
  /** Null for text that is not in this encoding. */
  read(text: string): Bytes | null
  write(bytes: Uint8Array): string
}

const codesOf = (text: string): number[] => Array.from(text.split(''), (unit) => unit.charCodeAt(0))

const latin1: Codec = {
  read: (text) => Uint8Array.from(codesOf(text)),
  write: (bytes) => String.fromCharCode(...bytes),
}
const utf8: Codec = {
  read: (text) => new TextEncoder().encode(text),
  write: (bytes) => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes),
}
const utf16: Codec = {
  read: (text) => new Uint8Array(Uint16Array.from(codesOf(text)).buffer),
  write: (bytes) =>
    String.fromCharCode(...new Uint16Array(bytes.slice().buffer, 0, bytes.length >> 1)),
}

const codecs: Readonly<Record<Encoding, Codec>> = {
  hex: { read: (text) => (/^([\da-f]{2})*$/i.test(text) ? fromHex(text) : null), write: toHex },
  base64: { read: fromBase64, write: toBase64 },
  base64url: { read: fromBase64, write: toBase64Url },
  latin1,
  binary: latin1,
  ascii: { read: latin1.read, write: (bytes) => latin1.write(bytes.map((byte) => byte & 0x7f)) },
  utf8,
  'utf-8': utf8,
  utf16le: utf16,
  'utf-16le': utf16,
  ucs2: utf16,
  'ucs-2': utf16,
}

function codecOf(encoding: string): Codec {
  const name = String(encoding).toLowerCase()
  if (Object.hasOwn(codecs, name)) return codecs[name as Encoding]
  throw codedError('ERR_UNKNOWN_ENCODING', `Unknown encoding: ${encoding}`, TypeError)
}

/** A copy of the bytes. Where Node would drop the rest of damaged text in silence, this throws. */
export function decode(value: unknown, encoding: string | null | undefined): Bytes {
  if (ArrayBuffer.isView(value))
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength).slice()
  if (typeName(value) === 'ArrayBuffer') return new Uint8Array(value as ArrayBuffer).slice()
  if (typeof value !== 'string') {
    const message = `The key must be a string, an ArrayBuffer or a view of one, not ${typeName(value)}.`
    throw codedError('ERR_INVALID_ARG_TYPE', message, TypeError)
  }
  const codec = codecOf(!encoding || encoding === 'buffer' ? 'utf8' : encoding)
  const bytes = leavingNoMatch(() => codec.read(value))
  if (!bytes)
    throw codedError('ERR_INVALID_ARG_VALUE', `The key is not valid ${encoding}.`, TypeError)
  return bytes
}

/** Without an encoding: a Buffer where the runtime or the bundler provides that, and otherwise bytes. */
export function encode(bytes: Bytes, encoding: string | null | undefined): Bytes | string {
  if (encoding && encoding !== 'buffer') return codecOf(encoding).write(bytes)
  return typeof Buffer === 'function' ? Buffer.from(bytes.buffer) : bytes
}

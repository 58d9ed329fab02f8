import { codedError } from '../errors.js'

export type FileContent = string | Uint8Array | ArrayBuffer

/** The largest trace or report that is read. Check a file's size against it before loading it. */
export const maxFileBytes = 200_000_000

export function checkFileSize(bytes: number): void {
  if (bytes <= maxFileBytes) return
  throw codedError(
    'file-too-large',
    `The file is larger than the limit of ${maxFileBytes / 1e6} MB. Cut it to the part that you need, or record less often.`,
    RangeError,
  )
}

/** PowerShell writes UTF-16 with a byte order mark. Without one, ASCII's zero bytes show it. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le'
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return 'utf-16be'
  return 'utf-8'
}

/** A file's text, without its byte order mark. */
export function decodeText(content: FileContent): string {
  if (typeof content === 'string') {
    checkFileSize(content.length)
    return content.replace(/^\uFEFF/, '')
  }
  if (!(content instanceof ArrayBuffer || ArrayBuffer.isView(content))) {
    throw codedError('bad-content', "Give the file's content, as text or bytes.", TypeError)
  }
  checkFileSize(content.byteLength)
  const bytes = ArrayBuffer.isView(content) ? content : new Uint8Array(content)
  const encoding = encodingOf(bytes)
  // A UTF-16 file that was cut off may end in half a character.
  const whole = encoding === 'utf-8' ? bytes : bytes.subarray(0, bytes.length - (bytes.length % 2))
  return new TextDecoder(encoding).decode(whole)
}

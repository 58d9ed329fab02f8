import { codedError } from '../errors.js'
import { skipNuls, textOf } from '../text.js'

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

/** What a caller gave as a file's content, once its type and size are checked. */
export function checkedContent(content: FileContent): string | Uint8Array {
  if (typeof content === 'string') {
    checkFileSize(content.length)
    return content.replace(/^\uFEFF/, '')
  }
  if (!(content instanceof ArrayBuffer || ArrayBuffer.isView(content))) {
    throw codedError('bad-content', "Give the file's content, as text or bytes.", TypeError)
  }
  checkFileSize(content.byteLength)
  return ArrayBuffer.isView(content) ? content : new Uint8Array(content)
}

/** A file's text, without its byte order mark. */
export function decodeText(content: FileContent): string {
  const checked = checkedContent(content)
  return skipNuls(typeof checked === 'string' ? checked : textOf(checked))
}

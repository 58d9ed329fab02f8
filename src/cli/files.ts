import { createReadStream } from 'node:fs'
import { readFile, stat } from 'node:fs/promises'
import { codedError } from '../errors.js'
import { checkFileSize } from '../measure/file-content.js'
import { codeOf } from './failure.js'

const systemCauses: Readonly<Record<string, string>> = {
  ENOENT: 'There is no such file or folder.',
  EISDIR: 'This is a folder, not a file.',
  EACCES: 'Permission was denied.',
  EEXIST: 'The file exists. Add --force to replace it.',
}

export const inputName = (path: string): string => (path === '-' ? 'standard input' : path)

/** The same error, naming its file. One with no code is a fault of ours, and is left as it is. */
export function aboutFile(name: string, cause: unknown, reword = (text: string) => text): unknown {
  const code = codeOf(cause)
  if (!code) return cause
  const message = systemCauses[code] ?? reword((cause as Error).message)
  return codedError(code, `${name}: ${message}`, Error, { cause })
}

async function readBytes(path: string, checkSize: (bytes: number) => void): Promise<Uint8Array> {
  const status = path === '-' ? undefined : await stat(path)
  if (status?.isFile()) {
    checkSize(status.size)
    return readFile(path)
  }
  // A pipe has no size to ask for, and may never end.
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
    size += chunk.length
    checkSize(size)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

/**
 * Reads a file, or standard input for `-`, through `parse`. It stops as soon as `checkSize` throws.
 * Every error names the file.
 */
export async function readInput<Value>(
  path: string,
  parse: (bytes: Uint8Array) => Value,
  checkSize = checkFileSize,
): Promise<Value> {
  try {
    return parse(await readBytes(path, checkSize))
  } catch (cause) {
    throw aboutFile(inputName(path), cause)
  }
}

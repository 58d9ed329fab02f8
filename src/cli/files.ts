import { createReadStream } from 'node:fs'
import { readFile, stat } from 'node:fs/promises'
import { codedError } from '../errors.js'
import { checkFileSize } from '../measure/text.js'
import { codeOf } from './failure.js'

const causes: Readonly<Record<string, string>> = {
  ENOENT: 'There is no such file.',
  EISDIR: 'This is a folder, not a file.',
  EACCES: 'Permission to read it was denied.',
}

async function readBytes(path: string): Promise<Uint8Array> {
  const status = path === '-' ? undefined : await stat(path)
  if (status?.isFile()) {
    checkFileSize(status.size)
    return readFile(path)
  }
  // A pipe has no size to ask for, and may never end.
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
    size += chunk.length
    checkFileSize(size)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

/** Reads a file, or standard input for `-`, through `parse`. Every error names the file. */
export async function readInput<Value>(
  path: string,
  parse: (bytes: Uint8Array) => Value,
): Promise<Value> {
  try {
    return parse(await readBytes(path))
  } catch (cause) {
    const code = codeOf(cause)
    if (!code) throw cause
    const name = path === '-' ? 'standard input' : path
    throw codedError(code, `${name}: ${causes[code] ?? (cause as Error).message}`, Error, { cause })
  }
}

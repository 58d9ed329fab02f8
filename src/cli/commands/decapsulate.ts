import type { Command } from 'commander'
import type { Kem } from '../../crypto/kem/types.js'
import { keyText } from '../../crypto/keys/key-text.js'
import { spelledBytes } from '../../crypto/keys/raw.js'
import { codedError } from '../../errors.js'
import { wrongCall } from '../failure.js'
import { readInput } from '../files.js'
import { addSchemeOption, readKemKey, type SchemeOption } from '../key-input.js'
import {
  addOutputFileOptions,
  addSecretFormatOptions,
  encodeSecret,
  type SecretOutputOptions,
  writeResult,
} from '../key-output.js'

interface DecapsulateOptions extends SchemeOption, SecretOutputOptions {
  readonly key: string
}

/** Hex with a space and a line break after each byte, in UTF-16, stays below this. */
const MAX_FILE_BYTES_PER_BYTE = 16

function wrongLength({ name, lengths }: Kem, found: string): Error {
  const message = `An ${name} ciphertext has ${lengths.cipherText} bytes; this has ${found}.`
  return codedError('wrong-length', message)
}

/** The file is raw bytes. Hex and base64, in which ciphertexts are often sent on, do as well. */
function parseCipherText(kem: Kem, bytes: Uint8Array): Uint8Array {
  const isRaw = bytes.length === kem.lengths.cipherText
  const cipherText = (!isRaw && spelledBytes(keyText(bytes))) || bytes
  if (cipherText.length !== kem.lengths.cipherText) throw wrongLength(kem, `${cipherText.length}`)
  return cipherText
}

async function decapsulate(path: string, options: DecapsulateOptions): Promise<void> {
  if (path === '-' && options.key === '-') {
    throw wrongCall('Only one of the key and the ciphertext can come from standard input.')
  }
  const { file, key } = await readKemKey(options.key, options.curve, 'secret')
  const kem = key.curve
  const { bytes, cipherText } = await readInput(
    path,
    (bytes) => ({ bytes, cipherText: parseCipherText(kem, bytes) }),
    (size) => {
      if (size > MAX_FILE_BYTES_PER_BYTE * kem.lengths.cipherText)
        throw wrongLength(kem, 'far more')
    },
  )
  const secretKey = key.secretKey as Uint8Array // the type 'secret' demands it
  const secret = encodeSecret(kem, kem.decapsulate(cipherText, secretKey), options)
  await writeResult(secret, options, { isSecret: true, inputs: [file, { path, bytes }] })
}

export function registerDecapsulate(program: Command): void {
  const command = program
    .command('decapsulate')
    .description("give the shared secret of a KEM's secret key and a ciphertext")
    .argument('<ciphertext>', 'the file that encapsulate wrote; - is standard input')
    .requiredOption('--key <file>', 'your secret key; - is standard input')
  addOutputFileOptions(addSecretFormatOptions(addSchemeOption(command))).action(decapsulate)
}

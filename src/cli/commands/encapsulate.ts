import type { Command } from 'commander'
import { wrongCall } from '../failure.js'
import { addSchemeOption, readKemKey, type SchemeOption } from '../key-input.js'
import {
  addSecretFormatOptions,
  encodeSecret,
  type SecretOutputOptions,
  standardOutputFor,
  writeResult,
} from '../key-output.js'
import { isStandardOutput } from '../key-overwrite.js'

interface EncapsulateOptions extends SchemeOption, SecretOutputOptions {
  readonly peer: string
  readonly out: string
}

async function encapsulate(options: EncapsulateOptions): Promise<void> {
  if (isStandardOutput(options.out)) {
    throw wrongCall('The secret goes to standard output. Give --out a file for the ciphertext.')
  }
  const { file, key } = await readKemKey(options.peer, options.curve, 'public')
  const { cipherText, sharedSecret } = key.curve.encapsulate(key.publicKey)
  // Neither result is of any use alone, so whatever can be refused is refused before both.
  const secret = encodeSecret(key.curve, sharedSecret, options)
  const print = standardOutputFor(secret, { isSecret: true, hasOutFlag: false })
  await writeResult(cipherText, options, { isSecret: false, inputs: [file] })
  print()
}

export function registerEncapsulate(program: Command): void {
  const command = program
    .command('encapsulate')
    .description("print a new shared secret, and write its ciphertext for a KEM's public key")
    .requiredOption('--peer <file>', "the other party's public key; - is standard input")
    .requiredOption('-o, --out <file>', 'a new file for the ciphertext, which is raw bytes')
    .option('--force', 'replace that file if it exists')
  addSecretFormatOptions(addSchemeOption(command)).action(encapsulate)
}

import type { Command } from 'commander'
import { isSec1Curve } from '../../crypto/keys/schemes.js'
import { codedError } from '../../errors.js'
import { wrongCall } from '../failure.js'
import { inputName } from '../files.js'
import { addKeyInputOptions, type KeyInputOptions, readCurveKey } from '../key-input.js'
import {
  addOutputFileOptions,
  addSecretFormatOptions,
  encodeSecret,
  type SecretOutputOptions,
  writeResult,
} from '../key-output.js'

interface DeriveCommandOptions extends KeyInputOptions, SecretOutputOptions {
  readonly key: string
  readonly peer: string
  readonly cofactor?: boolean
}

async function derive(options: DeriveCommandOptions): Promise<void> {
  const { pad, form, cofactor } = options
  if (options.key === '-' && options.peer === '-') {
    throw wrongCall('Only one of the two keys can come from standard input.')
  }
  const own = await readCurveKey(options.key, { curve: options.curve, type: 'secret', pad })
  const { curve } = own.key
  const peer = await readCurveKey(
    options.peer,
    { curve: options.curve, type: 'public', form },
    curve,
  )
  if (peer.key.curve !== curve) {
    const places = `${inputName(options.key)} is on ${curve.name}, ${inputName(options.peer)} on ${peer.key.curve.name}`
    throw codedError('curve-mismatch', `The keys are on two different curves: ${places}.`)
  }
  const secretKey = own.key.secretKey as Uint8Array // the type 'secret' demands it
  const secret = isSec1Curve(curve)
    ? curve.deriveSecret(secretKey, peer.key.publicKey, { cofactor })
    : curve.deriveSecret(secretKey, peer.key.publicKey)
  const inputs = [own.file, peer.file]
  await writeResult(encodeSecret(curve, secret, options), options, { isSecret: true, inputs })
}

export function registerDerive(program: Command): void {
  const command = program
    .command('derive')
    .description('derive the shared secret of a secret key and a public key')
    .requiredOption('--key <file>', 'your secret key; - is standard input')
    .requiredOption('--peer <file>', "the other party's public key; - is standard input")
  addKeyInputOptions(command).option(
    '--cofactor',
    "multiply by a binary curve's cofactor too, as NIST's ECC CDH does",
  )
  addOutputFileOptions(addSecretFormatOptions(command)).action(derive)
}

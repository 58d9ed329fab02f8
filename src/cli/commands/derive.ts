import { type Command, Option } from 'commander'
import type { BareForm } from '../../crypto/exchange/types.js'
import { isSec1Curve } from '../../crypto/keys/parts.js'
import { toHex } from '../../crypto/keys/text.js'
import { codedError } from '../../errors.js'
import { wrongCall } from '../failure.js'
import {
  addKeyInputOptions,
  type KeyInputOptions,
  parseKeyFile,
  readKeyFile,
} from '../key-input.js'
import {
  addKeyOutputOptions,
  jsonLine,
  type KeyOutputOptions,
  spell,
  spellings,
  writeOutput,
} from '../key-output.js'

const formats = [...spellings, 'json'] as const

interface DeriveCommandOptions extends KeyInputOptions, KeyOutputOptions<(typeof formats)[number]> {
  readonly key: string
  readonly peer: string
  readonly form?: BareForm
  readonly cofactor?: boolean
}

async function derive(options: DeriveCommandOptions): Promise<void> {
  const { pad, form, cofactor, format } = options
  if (options.key === '-' && options.peer === '-') {
    throw wrongCall('Only one of the two keys can come from standard input.')
  }
  const ownFile = await readKeyFile(options.key)
  const own = await parseKeyFile(ownFile, { curve: options.curve, type: 'secret', pad })
  const { curve } = own
  const peerFile = await readKeyFile(options.peer)
  const peer = await parseKeyFile(
    peerFile,
    { curve: options.curve, type: 'public', form },
    { curve: curve.name },
  )
  if (peer.curve !== curve) {
    const places = `${ownFile.name} is on ${curve.name}, ${peerFile.name} on ${peer.curve.name}`
    throw codedError('curve-mismatch', `The keys are on two different curves: ${places}.`)
  }
  const secretKey = own.secretKey as Uint8Array // the type 'secret' demands it
  const secret = isSec1Curve(curve)
    ? curve.deriveSecret(secretKey, peer.publicKey, { cofactor })
    : curve.deriveSecret(secretKey, peer.publicKey)
  const encoded =
    format === 'json'
      ? jsonLine({ curve: curve.name, secret: toHex(secret) })
      : spell(secret, format)
  await writeOutput(encoded, options, { isSecret: true })
}

export function registerDerive(program: Command): void {
  const form = new Option('--form <form>', "the peer's raw key is x alone, in this form")
  const command = program
    .command('derive')
    .description('derive the shared secret of a secret key and a public key')
    .requiredOption('--key <file>', 'your secret key; - is standard input')
    .requiredOption('--peer <file>', "the other party's public key; - is standard input")
  addKeyInputOptions(command)
    .addOption(form.choices(['compact', 'collapsed']))
    .option('--cofactor', "multiply by a binary curve's cofactor too, as NIST's ECC CDH does")
  addKeyOutputOptions(command, formats, 'json').action(derive)
}

import { type Command, Option } from 'commander'
import type { BareForm } from '../../crypto/common/types.js'
import { exportKey } from '../../crypto/keys/export-key.js'
import { isSec1Curve, type Scheme } from '../../crypto/keys/schemes.js'
import type { Key } from '../../crypto/keys/types.js'
import { wrongCall } from '../failure.js'
import {
  addKeyInputOptions,
  type KeyInputOptions,
  parseKeyFile,
  readKeyFile,
} from '../key-input.js'
import {
  addKeyFormatOptions,
  addOutputFileOptions,
  jsonLine,
  type KeyOutputOptions,
  keyFormatFor,
  spell,
  spellings,
  writeResult,
} from '../key-output.js'

const formats = ['pem', 'der', 'jwk', ...spellings] as const
type Format = (typeof formats)[number]

interface PubkeyOptions extends KeyInputOptions, KeyOutputOptions<Format> {
  readonly key?: string
  readonly type?: 'secret' | 'public'
  readonly point?: 'uncompressed' | 'compressed' | BareForm
}

function encode(
  { curve, publicKey }: Key<Scheme>,
  format: Format,
  { point }: PubkeyOptions,
): string | Uint8Array {
  if (format === 'pem' || format === 'der' || format === 'jwk') {
    if (point) throw wrongCall(`--point needs one of these formats: ${spellings.join(', ')}.`)
    if (format === 'jwk') return jsonLine(exportKey({ curve, publicKey }, 'jwk-public'))
    return exportKey({ curve, publicKey }, format === 'pem' ? 'spki-pem' : 'spki')
  }
  if (!point) return spell(publicKey, format)
  if (!isSec1Curve(curve)) throw wrongCall(`${curve.name} keys have one form. Leave out --point.`)
  return spell(curve.convertPublicKey(publicKey, point), format)
}

async function pubkey(
  argument: string | undefined,
  options: PubkeyOptions,
  command: Command,
): Promise<void> {
  const { key: flagged, curve, pad, type, form } = options
  if (argument !== undefined && flagged !== undefined)
    throw wrongCall('Give one key file, not two.')
  const path = argument ?? flagged
  if (path === undefined && process.stdin.isTTY) {
    throw wrongCall('Give a key file, pipe a key in, or give - and paste one.')
  }
  const file = await readKeyFile(path ?? '-')
  const key = await parseKeyFile(file, { curve, pad, type, form })
  const encoded = encode(key, keyFormatFor<Format>(key.curve, command), options)
  await writeResult(encoded, options, { isSecret: false, inputs: [file] })
}

export function registerPubkey(program: Command): void {
  const type = new Option(
    '--type <type>',
    'whether a raw key is secret or public, which is never guessed',
  )
  const point = new Option(
    '--point <form>',
    'how a raw public key is written (default: uncompressed)',
  )
  const command = program
    .command('pubkey')
    .description('give the public key of a secret key, or convert a public key')
    .argument(
      '[file]',
      'PEM, DER, JWK, COSE, Nostr, WIF, age or a raw key; standard input by default',
    )
    .option('--key <file>', 'the same as the argument')
  addKeyInputOptions(command).addOption(type.choices(['secret', 'public']))
  addOutputFileOptions(addKeyFormatOptions(command, formats))
    .addOption(point.choices(['uncompressed', 'compressed', 'compact', 'collapsed']))
    .action(pubkey)
}

import type { Command } from 'commander'
import { p256 } from '../../entries/p256.js'
import type { Curve } from '../../exchange/types.js'
import { exportKey } from '../../keys/export-key.js'
import { parseCurve } from '../key-input.js'
import {
  addKeyOutputOptions,
  jsonLine,
  type KeyOutputOptions,
  spell,
  spellings,
  writeOutput,
} from '../key-output.js'

const formats = ['pem', 'der', 'sec1-pem', 'sec1-der', 'jwk', ...spellings] as const
type Format = (typeof formats)[number]

function encode(curve: Curve, secretKey: Uint8Array, format: Format): string | Uint8Array {
  const key = { curve, secretKey }
  switch (format) {
    case 'pem':
      return exportKey(key, 'pkcs8-pem')
    case 'der':
      return exportKey(key, 'pkcs8')
    case 'sec1-pem':
      return exportKey(key, 'sec1-pem')
    case 'sec1-der':
      return exportKey(key, 'sec1')
    case 'jwk':
      return jsonLine(exportKey(key, 'jwk'))
    default:
      return spell(secretKey, format)
  }
}

function keygen({ curve = p256, ...output }: KeyOutputOptions<Format> & { curve?: Curve }) {
  const encoded = encode(curve, curve.utils.randomSecretKey(), output.format)
  return writeOutput(encoded, output, { isSecret: true })
}

export function registerKeygen(program: Command): void {
  const command = program
    .command('keygen')
    .description('make a secret key')
    .option('--curve <name>', 'P-256 (the default), X25519, secp256k1 or any other', parseCurve)
  addKeyOutputOptions(command, formats, 'jwk').action(keygen)
}

import type { Command } from 'commander'
import type { Curve } from '../../crypto/exchange/types.js'
import { exportKey } from '../../crypto/keys/export-key.js'
import { loadCurves, parseCurve } from '../key-input.js'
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

async function keygen(options: KeyOutputOptions<Format> & { curve: string }): Promise<void> {
  const [curve] = (await loadCurves(options.curve)) as [Curve]
  const encoded = encode(curve, curve.utils.randomSecretKey(), options.format)
  await writeOutput(encoded, options, { isSecret: true })
}

export function registerKeygen(program: Command): void {
  const command = program
    .command('keygen')
    .description('make a secret key')
    .option('--curve <name>', 'X25519, secp256k1, P-384 and so on', parseCurve, 'P-256')
  addKeyOutputOptions(command, formats, 'jwk').action(keygen)
}

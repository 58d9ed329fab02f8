import { randomBytes } from 'node:crypto'
import type { Command } from 'commander'
import { exportKey } from '../../crypto/keys/export-key.js'
import { isKem, type Scheme } from '../../crypto/keys/schemes.js'
import type { KeyToExport } from '../../crypto/keys/types.js'
import { loadSchemes, parseSchemeName } from '../key-input.js'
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

const formats = ['pem', 'der', 'sec1-pem', 'sec1-der', 'jwk', ...spellings] as const
type Format = (typeof formats)[number]

/** A KEM's key is kept as its seed, from which everything else follows. */
function newKey(curve: Scheme, format: Format): string | Uint8Array {
  const secret = isKem(curve) ? randomBytes(curve.lengths.seed) : curve.utils.randomSecretKey()
  const key: KeyToExport<Scheme> = isKem(curve)
    ? { curve, seed: secret }
    : { curve, secretKey: secret }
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
      return jsonLine(exportKey(key, 'jwk-secret'))
    default:
      return spell(secret, format)
  }
}

async function keygen(
  options: KeyOutputOptions<Format> & { curve: string },
  command: Command,
): Promise<void> {
  const [curve] = (await loadSchemes(options.curve)) as [Scheme]
  const encoded = newKey(curve, keyFormatFor<Format>(curve, command))
  await writeResult(encoded, options, { isSecret: true, inputs: [] })
}

export function registerKeygen(program: Command): void {
  const command = program
    .command('keygen')
    .description('make a secret key')
    .option('--curve <name>', 'X25519, secp256k1, ML-KEM-768 and so on', parseSchemeName, 'P-256')
  addOutputFileOptions(addKeyFormatOptions(command, formats)).action(keygen)
}

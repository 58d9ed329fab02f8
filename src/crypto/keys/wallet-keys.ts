/**
 * Keys as Nostr clients, Bitcoin wallets and age write them. All of these happen to be valid base64
 * too, so each must be recognised first, even when it is damaged or cannot be used.
 */
import { fromBech32 } from '@exodus/bytes/bech32.js'
import { fromWifStringSync } from '@exodus/bytes/wif.js'
import { findKemName } from '../../catalog/kems.js'
import { findCurveName } from '../../catalog/names.js'
import { codedError } from '../../errors.js'
import type { Part } from './parts.js'
import { malformed } from './refusals.js'

interface Bech32Kind {
  readonly title: string
  readonly scheme: string
  read(bytes: Uint8Array): Part
}

/** By their prefixes, from NIP-19 and age's specification. */
const BECH32_KINDS: Readonly<Record<string, Bech32Kind>> = {
  nsec: { title: 'nsec', scheme: 'secp256k1', read: (secretKey) => ({ secretKey }) },
  // BIP-340 says that the y of such a key is even.
  npub: {
    title: 'npub',
    scheme: 'secp256k1',
    read: (x) => ({ publicKey: Uint8Array.of(2, ...x) }),
  },
  'age-secret-key-': {
    title: 'age identity',
    scheme: 'X25519',
    read: (secretKey) => ({ secretKey }),
  },
  age: { title: 'age recipient', scheme: 'X25519', read: (publicKey) => ({ publicKey }) },
  'age-secret-key-pq-': {
    title: 'age identity',
    scheme: 'MLKEM768-X25519',
    read: (seed) => ({ seed }),
  },
  age1pq: {
    title: 'age recipient',
    scheme: 'MLKEM768-X25519',
    read: (publicKey) => ({ publicKey }),
  },
}

/** What is refused by name: how it looks with its white space removed, its code, and the message. */
const UNUSABLE: readonly (readonly [RegExp, string, string])[] = [
  [
    /^ncryptsec1/,
    'encrypted-key',
    'This is an ncryptsec, an encrypted Nostr key. Decrypt it in your client, and give its nsec.',
  ],
  [
    /^(nprofile|nevent|naddr|note)1[a-z\d]{50,}$/,
    'not-a-key',
    "This is a link to a Nostr profile or note, not a key. Give its author's npub.",
  ],
  [
    /^(AGE-PLUGIN-[A-Z\d-]+|age1(?!pq1)[a-z\d]{1,20}1[a-z\d]{58,})$/,
    'unsupported-format',
    'This belongs to an age plugin, which alone can use it. Make a plain key with age-keygen.',
  ],
  [
    /^[xyztuv]p(rv|ub)[A-Za-z\d]{100,}$/,
    'unsupported-format',
    'This is a BIP-32 extended key, the root of many. Derive the one that you need in your wallet.',
  ],
  [
    /^6P[A-Za-z\d]{56}$/,
    'encrypted-key',
    'This is a BIP-38 key, which is encrypted. Decrypt it in your wallet, and give its WIF.',
  ],
  [
    /^(bc|tb)1[a-z\d]{30,}$/,
    'not-a-key',
    'This is a Bitcoin address, not a key. Give the public key behind it, in hex.',
  ],
]

/** The libraries' own errors may quote the text, and with it the secret. */
function decoded<Result>(title: string, decode: () => Result): Result {
  try {
    return decode()
  } catch {
    throw malformed(`this ${title} fails its checksum, so a character is wrong or missing`)
  }
}

function readBech32(word: string): Part | undefined {
  // Bech32 has one letter case throughout, but phones capitalise a first letter.
  const rest = word.slice(1)
  if (rest !== rest.toLowerCase() && rest !== rest.toUpperCase()) return undefined
  const lower = word.toLowerCase()
  const prefix = /^(nsec|npub|age-secret-key-(?:pq-)?|age1pq|age)1/.exec(lower)?.[1] ?? ''
  const kind = BECH32_KINDS[prefix]
  if (!kind) return undefined
  const found = decoded(kind.title, () => fromBech32(lower, lower.length))
  // The readers of other formats restore a short secret's zeros. Here it would be another key.
  if (found.prefix !== prefix || (prefix === 'nsec' && found.bytes.length !== 32)) {
    throw malformed(`this ${kind.title} has the wrong length`)
  }
  return { name: findCurveName(kind.scheme) ?? findKemName(kind.scheme), ...kind.read(found.bytes) }
}

/** Base64 of this length would be 38 or 39 bytes, which no key has. */
function readWif(word: string): Part | undefined {
  // Electrum puts the kind of address before it.
  const wif = /^(?:p2[\w-]+:)?([5KL9c][A-Za-z\d]{50,51})$/.exec(word)?.[1]
  if (!wif) return undefined
  const { privateKey } = decoded('WIF key', () => fromWifStringSync(wif))
  return { name: findCurveName('secp256k1'), secretKey: privateKey }
}

/** The keys in text that is not hex, or undefined if it has none of these forms. */
export function readWalletKeys(text: string): Part[] | undefined {
  if (/^[a-z]+(\s+[a-z]+){11,}$/.test(text)) {
    const message = 'This is a recovery phrase, not a key. Export the key from your wallet.'
    throw codedError('unsupported-format', message)
  }
  // age-keygen writes comments above an identity. A key may be wrapped over lines, or be one of many.
  const words = text
    .replace(/^\s*#.*/gm, '')
    .replace(/\s+(?=(nostr:)?n(sec|pub)1|age1|AGE-)/g, '\0')
    .replace(/\s+|nostr:/g, '')
    .split('\0')
    .filter(Boolean)
  const parts = words.map((word) => {
    const [, code, message] = UNUSABLE.find(([look]) => look.test(word)) ?? []
    if (code && message) throw codedError(code, message)
    return readBech32(word) ?? readWif(word)
  })
  return parts.length > 0 && parts.every((part) => part !== undefined) ? parts : undefined
}

// Five packages that are built on noble, each doing its usual job.

import { Decrypter, Encrypter, identityToRecipient } from 'age-encryption'
import { decrypt, encrypt, PrivateKey } from 'eciesjs'
import { SigningKey, verifyMessage, Wallet } from 'ethers'
import { getPublicKey, verifyEvent } from 'nostr-tools/pure'
import { recoverMessageAddress } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { counted } from './count-calls.js'
import { given } from './given.js'
import { readInbox } from './inbox.js'

const key = new Uint8Array(32).fill(7)
const hexKey = `0x${'07'.repeat(32)}`
const text = (bytes) => new TextDecoder().decode(bytes)
const fresh = (value) => JSON.parse(JSON.stringify(value))

// Each opens what plain noble made, and makes something for plain noble to open.
const jobs = {
  nostr: () => [
    getPublicKey(key),
    verifyEvent(fresh(given.wraps[0])),
    readInbox(fresh(given.wraps), key).map((message) => message?.content ?? null),
  ],
  ecies: () => ({
    opened: text(decrypt(key, Uint8Array.from(given.ecies))),
    made: [...encrypt(new PrivateKey(key).publicKey.toBytes(), new TextEncoder().encode('back'))],
  }),
  async age() {
    const [decrypter, encrypter] = [new Decrypter(), new Encrypter()]
    decrypter.addIdentity(given.identity)
    encrypter.addRecipient(await identityToRecipient(given.identity))
    return {
      opened: await decrypter.decrypt(Uint8Array.from(given.age), 'text'),
      made: [...(await encrypter.encrypt('back'))],
    }
  },
  ethers() {
    const signature = new Wallet(hexKey).signMessageSync('hello')
    const own = new SigningKey(hexKey)
    return [
      signature,
      verifyMessage('hello', signature),
      own.computeSharedSecret(own.publicKey),
      SigningKey.addPoints(own.publicKey, own.publicKey),
    ]
  },
  async viem() {
    const signature = await privateKeyToAccount(hexKey).signMessage({ message: 'hello' })
    return [signature, await recoverMessageAddress({ message: 'hello', signature })]
  },
}

async function report() {
  const outcomes = {}
  for (const [name, job] of Object.entries(jobs)) outcomes[name] = await counted(job)
  console.log(JSON.stringify(outcomes))
}

report()

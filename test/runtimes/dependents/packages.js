// Packages that are built on noble, each doing its usual job.
import { counted } from './count-calls.js'
import * as age from './jobs/age.js'
import * as atproto from './jobs/atproto.js'
import * as bip32 from './jobs/bip32.js'
import * as btcSigner from './jobs/btc-signer.js'
import * as eciesjs from './jobs/eciesjs.js'
import * as ethers from './jobs/ethers.js'
import * as ndk from './jobs/ndk.js'
import * as nostr from './jobs/nostr-inbox.js'
import * as viem from './jobs/viem.js'

const jobs = { age, atproto, bip32, btcSigner, eciesjs, ethers, ndk, nostr, viem }

async function report() {
  const outcomes = {}
  for (const [name, { prepare }] of Object.entries(jobs)) {
    outcomes[name] = await counted(await prepare())
  }
  console.log(JSON.stringify(outcomes))
}

report()

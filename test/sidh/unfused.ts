/** Run by kernel.test.ts in a process whose engine has relaxed SIMD but may not fuse. */
import { p503 } from '../../src/entries/insecure-sidh.js'
import relaxed from '../../src/generated/wasm/sidh/p503-relaxed.js'
import { instantiate } from '../../src/runtime/instantiate.js'
import { knownAnswers } from './known-answers.js'
import { enableRelaxedSimd, fromHex, toHex } from './support.js'

enableRelaxedSimd()
const { aliceSecret, bobSecret } = knownAnswers.p503
const shared = p503.alice.deriveSecret(
  fromHex(aliceSecret),
  p503.bob.getPublicKey(fromHex(bobSecret)),
)
const relaxedIsSound = instantiate(relaxed).exports.relaxed_is_sound()
console.log(JSON.stringify({ relaxedIsSound, backend: p503.backend(), shared: toHex(shared) }))

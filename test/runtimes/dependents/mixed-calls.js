// An application of which some calls can run on the kernels and some cannot.
import { x25519 } from '@noble/curves/ed25519.js'
import { p256 } from '@noble/curves/nist.js'
import { secp256k1 } from '@noble/curves/secp256k1.js'
import { hello, secretKey } from './inputs.js'

const said = []
for (const level of ['warn', 'info']) console[level] = (text) => said.push(text)

const results = [
  secp256k1.sign(hello, secretKey),
  secp256k1.sign(hello, secretKey, { format: 'der' }),
  secp256k1.sign(hello, secretKey, { lowS: false }),
  p256.sign(hello, secretKey),
  x25519.getPublicKey(secretKey),
].map(String)

// A page gets its counts after a second.
const report = () =>
  console.log(JSON.stringify({ results, said, counts: globalThis.curvewattOverlayCounts }))
setTimeout(report, globalThis.document && globalThis.curvewattOverlayCounts ? 1100 : 0)

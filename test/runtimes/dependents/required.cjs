// A CommonJS application: ethers and its noble 1 are CommonJS too, while noble 2 is an ES module.
const { secp256k1 } = require('@noble/curves/secp256k1.js')
const { verifyMessage, Wallet } = require('ethers')

const wallet = new Wallet(`0x${'07'.repeat(32)}`)
import('@noble/curves/secp256k1.js').then((imported) => {
  const isSigner = verifyMessage('hello', wallet.signMessageSync('hello')) === wallet.address
  const counts = globalThis.curvewattOverlayCounts
  console.log(JSON.stringify({ isSigner, isOneObject: imported.secp256k1 === secp256k1, counts }))
})

const { writeFileSync } = require('node:fs')
const { p256 } = require('curvewatt')
const { exchange } = require('./cjs/exchange.js')

test('the exchange runs', () => {
  writeFileSync(process.env.REPORT, JSON.stringify({ exchange: exchange(), dom: typeof document }))
})

test("a Buffer is accepted, although it is of another realm than the test's", () => {
  const { secretKey, publicKey } = p256.keygen()
  expect(p256.getPublicKey(Buffer.from(secretKey))).toEqual(publicKey)
})

/** BIP-340 beside noble, and `verifyMany` beside our single calls. */
import { schnorr as noble } from '@noble/curves/secp256k1.js'
import { schnorr } from '../../../src/entries/schnorr.js'
import { inTurn } from '../inputs.js'
import { type Contestant, type Entrants, once } from '../race.js'
import { signedMessages } from '../signed-messages.js'

const entrants: Entrants = async ({ wants }) => {
  if (!wants('Schnorr')) return []
  const entries = signedMessages(500)
  const contestants = Object.entries({ curvewatt: schnorr, noble }).flatMap(([who, scheme]) => [
    once(`Schnorr sign: ${who}`, (index) => {
      const { message, secretKey, auxRand } = inTurn(entries, index)
      return scheme.sign(message, secretKey, auxRand)
    }),
    once(`Schnorr verify: ${who}`, (index) => {
      const { signature, message, publicKey } = inTurn(entries, index)
      return scheme.verify(signature, message, publicKey)
    }),
  ])

  /** Entry 0, and each one `period` further on, gets a message that it did not sign. */
  function findingInvalid(label: string, period: number): Contestant {
    const list = entries.map((entry, index) =>
      index % period === 0 ? { ...entry, message: entry.auxRand } : entry,
    )
    const run = () => {
      schnorr.findInvalid(list)
      return list.length
    }
    return { id: `Schnorr findInvalid, ${label}: curvewatt`, against: SINGLE, run }
  }
  return [
    ...contestants,
    {
      id: 'Schnorr verifyMany, 500 valid: curvewatt',
      against: SINGLE,
      run: () => (schnorr.verifyMany(entries) ? entries.length : 0),
    },
    findingInvalid('1 of 500 bad', 500),
    findingInvalid('every other group bad', 126),
    findingInvalid('all bad', 1),
  ]
}

const SINGLE = 'Schnorr verify: curvewatt'

export default entrants

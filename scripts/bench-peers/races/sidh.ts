/** A whole SIDH exchange. */
import { p503, p751, type Sidh } from '../../../src/entries/insecure-sidh.js'
import { type Contestant, type Entrants, once, versionsOf } from '../race.js'

function fourSteps({ name, alice, bob }: Sidh, who: string): Contestant {
  const [a, b] = [alice.keygen().secretKey, bob.keygen().secretKey]
  return once(`SIDH ${name} four steps: ${who}`, () => {
    const [fromAlice, fromBob] = [alice.getPublicKey(a), bob.getPublicKey(b)]
    return [alice.deriveSecret(a, fromBob), bob.deriveSecret(b, fromAlice)]
  })
}

const entrants: Entrants = async (setting) => {
  const contestants: Contestant[] = []
  for (const [name, sidh] of Object.entries({ p503, p751 })) {
    if (!setting.wants(`SIDH ${name}`)) continue
    const versions = await versionsOf(setting, 'insecure-sidh', name, sidh)
    contestants.push(...versions.map(([who, version]) => fourSteps(version, who)))
  }
  return contestants
}

export default entrants

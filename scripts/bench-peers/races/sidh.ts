/** A whole SIDH exchange, which is set against one P-256 secret of noble's. */
import { p503, p751, type Sidh } from '../../../src/entries/insecure-sidh.js'
import { type Contestant, type Entrants, once } from '../race.js'

function fourSteps({ name, alice, bob }: Sidh, who: string, against?: string): Contestant {
  const [a, b] = [alice.keygen().secretKey, bob.keygen().secretKey]
  const exchange = () => {
    const [fromAlice, fromBob] = [alice.getPublicKey(a), bob.getPublicKey(b)]
    return [alice.deriveSecret(a, fromBob), bob.deriveSecret(b, fromAlice)]
  }
  return once(`${name} four steps: ${who}`, exchange, against)
}

const current = { p503, p751 }

const entrants: Entrants = async ({ wants, earlier }) => {
  const before = await earlier<typeof current>('insecure-sidh')
  return (['p503', 'p751'] as const)
    .filter(wants)
    .flatMap((name) => [
      fourSteps(current[name], 'curvewatt', 'P-256 derive: noble'),
      ...(before ? [fourSteps(before[name], 'earlier')] : []),
    ])
}

export default entrants

/** Alice and Bob, and the bytes between them. */

import { useState } from 'preact/hooks'
import { kemLoaders } from '../../../src/crypto/kem/loaders.js'
import { curveLoaders } from '../../../src/generated/curve-loaders.js'
import { radio, usualMicrojoulesPerByte } from '../assumptions.js'
import { exchangeOn } from '../exchange/diffie-hellman.js'
import { DiffieHellmanStory } from '../exchange/diffie-hellman-story.js'
import { encapsulateWith } from '../exchange/encapsulation.js'
import { EncapsulationStory } from '../exchange/encapsulation-story.js'
import { isSidh } from '../results/rows.js'
import { choice } from '../selection.js'
import { NumberField, SelectField } from '../ui/fields.js'
import { Button, Hint, Intro, LoadFailure } from '../ui/parts.js'
import { useLoaded } from '../ui/use-loaded.js'

const schemeNames = [...Object.keys(curveLoaders), ...Object.keys(kemLoaders), 'p503', 'p751']
const scheme = choice('scheme', schemeNames)

function labelOf(name: string): string {
  if (isSidh(name)) return `SIDH ${name} (broken)`
  return name.startsWith('MLKEM') ? `${name} (hybrid)` : name
}

const tell = async (name: string) =>
  Object.hasOwn(kemLoaders, name) ? (
    <EncapsulationStory transcript={await encapsulateWith(name)} />
  ) : (
    <DiffieHellmanStory transcript={await exchangeOn(name)} />
  )

export function ExchangeView() {
  const [renewals, setRenewals] = useState(0)
  const name = scheme.value
  const { value: story, problem } = useLoaded(() => tell(name), name, renewals)
  return (
    <div class="stack">
      <Intro title="What goes over the wire">
        A real exchange between Alice and Bob, byte for byte, by ECDH, ML-KEM or a hybrid of the
        two. Each message has its size, and what a radio would spend to send it.
      </Intro>
      <div class="controls">
        <SelectField
          label="Curve or KEM"
          setting={scheme}
          options={schemeNames.map((each) => [each, labelOf(each)])}
        />
        <NumberField quantity={radio} placeholder={String(usualMicrojoulesPerByte)} />
        <Button look="primary" onClick={() => setRenewals(renewals + 1)}>
          New keys
        </Button>
      </div>
      {problem ? <LoadFailure what={name} problem={problem} /> : story}
      <Hint>Radio energy is modelled by the byte. 2 µJ is a 62.5 mW radio at 250 kbit/s.</Hint>
    </div>
  )
}

/** Alice and Bob, and the bytes between them. */

import { listSchemes } from 'curvewatt/workloads'
import { useState } from 'preact/hooks'
import { radio, usualMicrojoulesPerByte } from '../assumptions.js'
import { exchangeOn } from '../exchange/diffie-hellman.js'
import { DiffieHellmanStory } from '../exchange/diffie-hellman-story.js'
import { encapsulateWith } from '../exchange/encapsulation.js'
import { EncapsulationStory } from '../exchange/encapsulation-story.js'
import { choice } from '../selection.js'
import { NumberField, SelectField } from '../ui/fields.js'
import { Button, Hint, Intro, LoadFailure } from '../ui/parts.js'
import { useLoaded } from '../ui/use-loaded.js'

const schemes = new Map(listSchemes().map((scheme) => [scheme.name, scheme]))
const sidhNames = ['p503', 'p751']
const schemeNames = [...schemes.keys(), ...sidhNames]
const scheme = choice('scheme', schemeNames)

function labelOf(name: string): string {
  if (sidhNames.includes(name)) return `SIDH ${name} (broken)`
  return schemes.get(name)?.kind === 'hybrid' ? `${name} (hybrid)` : name
}

async function tell(name: string) {
  const chosen = schemes.get(name)
  return chosen && chosen.kind !== 'curve' ? (
    <EncapsulationStory transcript={await encapsulateWith(chosen)} />
  ) : (
    <DiffieHellmanStory transcript={await exchangeOn(name)} />
  )
}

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
      <Hint>
        Radio energy is modelled by the byte. 2 µJ is a 62.5 mW radio at 250 kbit/s. New runs start
        with the same radio.
      </Hint>
    </div>
  )
}

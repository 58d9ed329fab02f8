import { describeWorkload } from 'curvewatt/workloads'
import { Hint } from '../ui/parts.js'
import type { Encoding, Transcript } from './diffie-hellman.js'
import { Agreement, Both, Cost, Gauge, Hex, Marked, NeverUse, Step } from './parts.js'

const explanations: Record<Encoding['name'], string> = {
  uncompressed: 'A prefix, then x and y.',
  compressed: 'x, and a prefix that says which of two values y has.',
  compact: 'x alone. Either y gives the same secret.',
  collapsed: 'x alone, with the choice of y folded into a bit that the curve makes redundant.',
  raw: 'The u coordinate alone: a Montgomery curve’s keys have no other form.',
  'three points': 'The x coordinates of three points, each a pair of field elements.',
}

/** The least security, in bits, that NIST still accepts. */
const acceptedBits = 112

function warningOf({ name, secretKeys }: Transcript): string | undefined {
  if (describeWorkload(`${name}/exchange`).isBroken) {
    return 'SIDH was broken in 2022: either public key gives its secret key away. It is here to be measured. For real use, see ML-KEM.'
  }
  // Pollard's rho halves a key's bits. The figure is rounded down to whole bytes.
  const bits = 8 * Math.floor(secretKeys.alice.length / 2)
  if (bits >= acceptedBits) return undefined
  return `${name} gives about ${bits} bits of security, too little for anything new. It is here for study and for old systems.`
}

function EncodingRow({ encoding, longest }: { encoding: Encoding; longest: number }) {
  const { name, parts, alice, bob } = encoding
  return (
    <section class="card-section stack" aria-label={name}>
      <div class="bar">
        <div>
          <h3 class="titled">{name}</h3>
          <Hint>{explanations[name]}</Hint>
        </div>
        <Cost bytes={alice.sends.length} />
      </div>
      <Gauge parts={parts} longest={longest} />
      <Both
        verb="sends"
        alice={<Marked bytes={alice.sends} parts={parts} />}
        bob={<Marked bytes={bob.sends} parts={parts} />}
      />
    </section>
  )
}

export function DiffieHellmanStory({ transcript }: { transcript: Transcript }) {
  const { secretKeys, encodings } = transcript
  const [{ alice, bob }] = encodings as [Encoding]
  const warning = warningOf(transcript)
  const agreement = (
    <Agreement
      secrets={encodings.flatMap((each) => [each.alice.derives, each.bob.derives])}
      extra={encodings.length > 1 ? ', in every encoding' : ''}
    />
  )
  return (
    <>
      {warning && <p class="warning">{warning}</p>}
      <Step title="1. Each picks a secret key" aside={<NeverUse />}>
        <div class="card-section">
          <Both
            verb="keeps"
            alice={<Hex bytes={secretKeys.alice} />}
            bob={<Hex bytes={secretKeys.bob} />}
          />
        </div>
      </Step>
      <Step
        title="2. Public keys cross the wire"
        aside={<Hint>Sizes are for each direction.</Hint>}
      >
        {encodings.map((encoding) => (
          <EncodingRow encoding={encoding} longest={alice.sends.length} />
        ))}
      </Step>
      <Step title="3. Each derives the shared secret" aside={agreement}>
        <div class="card-section">
          <Both
            verb="derives"
            alice={<Hex bytes={alice.derives} />}
            bob={<Hex bytes={bob.derives} />}
          />
        </div>
      </Step>
    </>
  )
}

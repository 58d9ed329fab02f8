import { counted } from '../ui/format.js'
import { Hint, Legend, type Parent } from '../ui/parts.js'
import type { KemTranscript, Message } from './encapsulation.js'
import { Agreement, Both, Cost, Gauge, Hex, Labelled, Marked, NeverUse, Step } from './parts.js'

/** Enough for the whole of any curve's part. */
const previewBytes = 100

function Sent({ message, longest, children }: Parent & { message: Message; longest: number }) {
  const key = message.parts.map(({ name, tone, length }) => ({
    label: `${name}, ${counted(length, 'byte')}`,
    fill: `var(--${tone})`,
  }))
  return (
    <>
      <div class="card-section stack">
        <p>{children}</p>
        <Gauge parts={message.parts} longest={longest} />
        <Legend items={key} />
        <Marked {...message} longest={previewBytes} />
      </div>
      <details class="fold">
        <summary>Every byte</summary>
        <div class="card-section">
          <Marked {...message} />
        </div>
      </details>
    </>
  )
}

export function EncapsulationStory({ transcript }: { transcript: KemTranscript }) {
  const { seed, publicKey, cipherText, secrets, halves } = transcript
  const longest = Math.max(publicKey.bytes.length, cipherText.bytes.length)
  return (
    <>
      <Step title="1. Alice makes a key pair" aside={<NeverUse />}>
        <div class="card-section stack">
          <p>
            A KEM is not symmetric, as Diffie–Hellman is: Bob needs no key pair of his own.
            {halves && ' In a hybrid, one seed gives Alice a key of each kind.'}
          </p>
          <Labelled label="Alice keeps the seed">
            <Hex bytes={seed} />
          </Labelled>
        </div>
      </Step>
      <Step title="2. Alice sends her public key" aside={<Cost bytes={publicKey.bytes.length} />}>
        <Sent message={publicKey} longest={longest}>
          {halves
            ? 'Her two public keys, one after the other.'
            : 'Her secret vector s, multiplied by a public matrix and hidden under noise: t = As + e.'}
        </Sent>
      </Step>
      <Step
        title="3. Bob encapsulates, and sends the ciphertext"
        aside={<Cost bytes={cipherText.bytes.length} />}
      >
        <Sent message={cipherText} longest={longest}>
          Bob picks 32 random bytes and encrypts them to her key. ML-KEM’s secret is a hash of those
          bytes and of her key.
          {halves && ' He also does ECDH with a new key of his own, and sends its public half.'}
        </Sent>
      </Step>
      <Step
        title="4. Alice decapsulates"
        aside={<Agreement secrets={[secrets.alice, secrets.bob]} />}
      >
        <div class="card-section stack">
          <p>
            She decrypts, and encrypts again to check. A ciphertext that was changed gives her an
            unrelated secret, and no error for an attacker to learn from.
          </p>
          {halves && (
            <>
              <div class="pair">
                {halves.map(({ name, secret }) => (
                  <Labelled label={`Both get, from ${name}`}>
                    <Hex bytes={secret} />
                  </Labelled>
                ))}
              </div>
              <Hint>
                SHA3-256 combines these with the curve’s two public keys and a label. The result
                stays secret as long as either half does.
              </Hint>
            </>
          )}
          <Both
            verb="holds"
            alice={<Hex bytes={secrets.alice} />}
            bob={<Hex bytes={secrets.bob} />}
          />
        </div>
      </Step>
    </>
  )
}

/** Alice and Bob, and the bytes between them. */

import { formatSi, radioEnergy } from 'curvewatt/measure'
import { choice, quantity } from '../selection.js'
import { showError } from '../state.js'
import { badge, button, type Child, h, hint, intro, live } from '../ui/dom.js'
import { numberField, selectField } from '../ui/fields.js'
import { counted, toHex } from '../ui/format.js'
import { effect, signal } from '../ui/signal.js'
import { type Encoding, exchangeOn, schemeNames, type Transcript } from '../workloads/transcript.js'

const scheme = choice('scheme', schemeNames)
const radio = quantity('radio', { min: 0.0001, max: 1e6 })

const usualMicrojoulesPerByte = 2

const isSidh = (name: string) => name === 'p503' || name === 'p751'

const explanations: Record<Encoding['name'], string> = {
  uncompressed: 'A prefix, then x and y.',
  compressed: 'x, and a prefix that says which of two values y has.',
  compact: 'x alone. Either y gives the same secret.',
  collapsed: 'x alone, with the choice of y folded into a bit that the curve makes redundant.',
  raw: 'The u coordinate alone: X25519 has no other form.',
  'three points': 'The x coordinates of three points, each a pair of field elements.',
}

const hex = (bytes: Uint8Array) => h('code', { class: 'hex' }, toHex(bytes))

/** A key's bytes, with the prefix and each coordinate marked. */
function marked(key: Uint8Array, parts: Encoding['parts']): HTMLElement {
  let end = 0
  const spans = parts.map(({ name, length }) => {
    end += length
    return h('span', { class: `part-${name}` }, toHex(key.subarray(end - length, end)))
  })
  return h('code', { class: 'hex' }, spans)
}

const labelled = (label: string, content: Child) =>
  h('div', { class: 'labelled' }, h('span', { class: 'stat-label' }, label), content)

const both = (label: (who: string) => string, alice: Child, bob: Child) =>
  h('div', { class: 'pair' }, labelled(label('Alice'), alice), labelled(label('Bob'), bob))

function encodingRow(encoding: Encoding, longest: number, joules: number | undefined): HTMLElement {
  const { name, parts, alice, bob } = encoding
  const gauge = h(
    'div',
    { class: 'gauge', 'aria-hidden': 'true' },
    parts.map(({ name: part, length }) => {
      const segment = h('span', { class: `part-${part}` }, part === 'prefix' ? '' : part)
      segment.style.width = `${(100 * length) / longest}%`
      return segment
    }),
  )
  const cost = h(
    'p',
    { class: 'cost' },
    h('strong', {}, counted(alice.sends.length, 'byte')),
    h('span', { class: 'hint' }, `${formatSi(joules ?? Number.NaN, 'J')} to send`),
  )
  return h(
    'section',
    { class: 'card-section stack', 'aria-label': name },
    h(
      'div',
      { class: 'bar' },
      h('div', {}, h('h3', { class: 'titled' }, name), hint(explanations[name])),
      cost,
    ),
    gauge,
    both((who) => `${who} sends`, marked(alice.sends, parts), marked(bob.sends, parts)),
  )
}

function card(title: string, aside: Child, ...body: Child[]): HTMLElement {
  const head = h('div', { class: 'card-section bar' }, h('h2', {}, title), aside)
  return h('section', { class: 'card', 'aria-label': title }, head, body)
}

function story({ name, secretKeys, encodings }: Transcript): Child {
  const sizes = Object.fromEntries(encodings.map(({ name, alice }) => [name, alice.sends.length]))
  const joules = radioEnergy(sizes, (radio.get() ?? usualMicrojoulesPerByte) * 1e-6)
  const [first] = encodings as [Encoding]
  const derived = encodings.flatMap(({ alice, bob }) => [toHex(alice.derives), toHex(bob.derives)])
  const agreement =
    new Set(derived).size === 1
      ? badge(`The secrets agree${encodings.length > 1 ? ', in every encoding' : ''}`, 'good')
      : badge('The secrets differ', 'bad')
  const section = (content: Child) => h('div', { class: 'card-section' }, content)
  return [
    isSidh(name) &&
      h(
        'p',
        { class: 'warning' },
        'SIDH was broken in 2022: either public key gives its secret key away. It is here to be measured. For real use, see ML-KEM.',
      ),
    card(
      '1. Each picks a secret key',
      hint('Made for this page. Never use them.'),
      section(both((who) => `${who} keeps`, hex(secretKeys.alice), hex(secretKeys.bob))),
    ),
    card(
      '2. Public keys cross the wire',
      hint('Radio energy is modelled by the byte. 2 µJ is a 62.5 mW radio at 250 kbit/s.'),
      encodings.map((each) => encodingRow(each, first.alice.sends.length, joules[each.name])),
    ),
    card(
      '3. Each derives the shared secret',
      agreement,
      section(both((who) => `${who} derives`, hex(first.alice.derives), hex(first.bob.derives))),
    ),
  ]
}

export function exchangeView(): HTMLElement {
  const transcript = signal<Transcript | undefined>(undefined)
  function renew(): void {
    exchangeOn(scheme.get()).then(
      (made) => made.name === scheme.get() && transcript.set(made),
      showError,
    )
  }
  effect(renew)
  const options = schemeNames.map(
    (name) => [name, isSidh(name) ? `SIDH ${name} (broken)` : name] as const,
  )
  return h(
    'div',
    { class: 'stack' },
    intro(
      'What goes over the wire',
      'A real exchange between Alice and Bob, byte for byte. Each encoding of the public keys has its size, and what a radio would spend to send it.',
    ),
    h(
      'div',
      { class: 'controls' },
      selectField('Curve', scheme, () => options),
      numberField('Radio (µJ per byte)', radio, () => String(usualMicrojoulesPerByte)),
      button('New keys', renew, 'primary'),
    ),
    live(h('div', { class: 'stack' }), () => {
      const made = transcript.get()
      return made && story(made)
    }),
  )
}

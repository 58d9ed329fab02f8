/** What simple power analysis reads from five ways to multiply by the same scalar. */

import { getVariant, type Leakage, type Trace } from 'curvewatt/lab'
import { text } from '../selection.js'
import { badge, button, type Child, h, hint, intro, live } from '../ui/dom.js'
import { field, textInput } from '../ui/fields.js'
import { counted, formatWhole, messageOf, toHex } from '../ui/format.js'
import { computed, effect } from '../ui/signal.js'

const scalar = text('scalar', '0xc0ffee')

const methods = [
  { title: 'Double-and-add', id: 'P-256/jacobian/binary/fermat' },
  { title: 'NAF', id: 'P-256/jacobian/naf/fermat' },
  { title: 'Unified Edwards', id: 'edwards25519/unified/binary/fermat' },
  { title: 'Double-and-add-always', id: 'P-256/jacobian/always/fermat' },
  { title: 'Montgomery ladder', id: 'B-283/lopez-dahab-x/ladder/itoh-tsujii' },
]
const mostBits = 256

const findings: Record<Leakage['reveals'], readonly [label: string, tone: string]> = {
  scalar: ['Gives away the scalar', 'bad'],
  positions: ['Gives away the non-zero digits’ places', 'caution'],
  operations: ['Gives away length plus weight', 'caution'],
  length: ['Gives away only the length', 'good'],
}

const operationNames = { D: 'doubling', A: 'addition', U: 'unified addition', L: 'ladder step' }

function parseScalar(typed: string): { k?: bigint; problem?: string } {
  const digits = typed.replace(/[\s_]/g, '')
  if (!/^(\d+|0x[\da-f]+|0b[01]+)$/i.test(digits)) {
    return { problem: 'Type a whole number: decimal, hex after 0x, or binary after 0b.' }
  }
  const k = BigInt(digits)
  return k >> BigInt(mostBits)
    ? { problem: `The scalar may have ${mostBits} bits at most.` }
    : { k }
}

/** One block for each point operation, as wide as its products and squares are many. */
function strip(trace: Trace, pattern: string): HTMLElement {
  const blocks = trace
    .filter(({ phase }) => phase === 'scan')
    .filter(({ operation }) => operation !== 'negate')
    .map(({ field: operations }, index) => {
      const letter = pattern[index]
      const block = h('span', { class: `op op-${letter}` }, letter)
      block.style.setProperty('--products', String(operations.filter((o) => o !== 'add').length))
      return block
    })
  const attributes = { class: `strip${blocks.length > 120 ? ' long' : ''}`, role: 'img' }
  return h('div', { ...attributes, 'aria-label': `Operations: ${pattern || 'none'}` }, blocks)
}

function recovered({ scalar: whole, digits, unknownBits }: Leakage): Child {
  // Where not even the length shows, the candidates may outnumber the scalars of this length.
  const unknown =
    digits === null
      ? [
          'About 2',
          h('sup', {}, unknownBits.toFixed(0)),
          ' scalars, of many lengths, give this trace.',
        ]
      : `${unknownBits.toFixed(1)} bits are left to guess.`
  const known = [...(digits ?? '')].map((digit) =>
    h('span', { class: /[01]/.test(digit) ? 'known' : undefined }, digit),
  )
  const left = whole === null ? unknown : ['Recovered: ', h('code', {}, `0x${whole.toString(16)}`)]
  return [
    digits &&
      h(
        'p',
        {},
        h('span', { class: 'stat-label' }, 'The observer reads '),
        h('code', { class: 'hex digits' }, known),
      ),
    h('p', {}, h('strong', {}, left)),
  ]
}

function methodRow({ title, id }: (typeof methods)[number], k: bigint): HTMLElement {
  const variant = getVariant(id)
  const leakage = variant.leakage(k)
  const { mul, sqr } = variant.count(k)
  const work = `${counted(leakage.pattern.length, 'operation')}; ${formatWhole(mul)} products and ${formatWhole(sqr)} squares in all`
  return h(
    'section',
    { class: 'card-section stack', 'aria-label': title },
    h(
      'div',
      { class: 'bar' },
      h('div', {}, h('h2', {}, title), hint(h('span', { class: 'id' }, id), ` · ${work}`)),
      badge(...findings[leakage.reveals]),
    ),
    strip(variant.trace(k), leakage.pattern),
    h('div', { class: 'finding' }, h('p', {}, leakage.summary), recovered(leakage)),
  )
}

export function leakageView(): HTMLElement {
  const parsed = computed(() => parseScalar(scalar.get()))
  const input = textInput(scalar)
  input.setAttribute('aria-describedby', 'scalar-state')
  effect(() => input.setAttribute('aria-invalid', String(parsed().k === undefined)))
  const state = live(h('p', { id: 'scalar-state', class: 'hint' }), () => {
    const { k, problem } = parsed()
    if (k === undefined) return h('span', { class: 'problem', role: 'alert' }, problem)
    return ['In binary: ', h('code', { class: 'hex' }, k.toString(2))]
  })
  const random = (bytes: number) => () =>
    scalar.set(`0x${toHex(crypto.getRandomValues(new Uint8Array(bytes)))}`)
  const key = Object.entries(operationNames).map(([letter, name]) =>
    h('li', {}, h('span', { class: `op op-${letter}` }, letter), name),
  )
  const rows = live(h('div', { class: 'card' }), () => {
    const { k } = parsed()
    try {
      return k !== undefined && methods.map((method) => methodRow(method, k))
    } catch (error) {
      return h('p', { class: 'card-section problem' }, messageOf(error))
    }
  })
  const scalarField = field('Scalar', input)
  scalarField.classList.add('wide')
  return h(
    'div',
    { class: 'stack' },
    intro(
      'What a power trace gives away',
      'Someone who can tell a doubling from an addition may read the secret off the trace. These traces come from the lab’s running code, and each finding is worked out from the trace alone.',
    ),
    h(
      'div',
      { class: 'controls' },
      scalarField,
      button('Random 24 bits', random(3)),
      button('Random 256 bits', random(32)),
    ),
    state,
    h('ul', { class: 'legend' }, key),
    rows,
    hint(
      'A block is as wide as its products and squares are many. The scalar is kept in this page’s address, so never type a real key.',
    ),
  )
}

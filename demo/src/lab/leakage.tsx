/** What simple power analysis reads from five ways to multiply by the same scalar. */

import { getVariant, type Leakage, type OperationTrace } from 'curvewatt/lab'
import { text } from '../selection.js'
import { attempt } from '../ui/attempt.js'
import { TextField } from '../ui/fields.js'
import { counted, formatWhole, toHex } from '../ui/format.js'
import { Badge, Button, Hint } from '../ui/parts.js'
import { parseScalar } from './scalar.js'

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

/** One block for each point operation, as wide as its products and squares are many. */
function Strip({ trace, pattern }: { trace: OperationTrace; pattern: string }) {
  const steps = trace.filter(({ phase, operation }) => phase === 'scan' && operation !== 'negate')
  return (
    <div
      class={`strip ${steps.length > 120 ? 'long' : ''}`}
      role="img"
      aria-label={`Operations: ${pattern || 'none'}`}
    >
      {steps.map(({ field }, index) => (
        <span
          class={`op op-${pattern[index]}`}
          style={`--products: ${field.filter((operation) => operation !== 'add').length}`}
        >
          {pattern[index]}
        </span>
      ))}
    </div>
  )
}

function Remaining({ leakage: { scalar: whole, digits, unknownBits } }: { leakage: Leakage }) {
  if (whole !== null) {
    return (
      <>
        Recovered: <code>0x{whole.toString(16)}</code>
      </>
    )
  }
  if (digits !== null) return <>{unknownBits.toFixed(1)} bits are left to guess.</>
  return (
    <>
      About 2<sup>{unknownBits.toFixed(0)}</sup> scalars of up to {mostBits} bits give this trace.
    </>
  )
}

function binomial(n: number, k: number): bigint {
  let ways = k > n ? 0n : 1n
  for (let i = 1; i <= k && ways > 0n; i++) ways = (ways * BigInt(n - k + i)) / BigInt(i)
  return ways
}

/**
 * Under a unified formula not even the length shows, and the lab counts scalars of any length. The
 * observer here knows the limit too. Below the top bit, d bits with e ones take d + e operations.
 */
function withinLimit(leakage: Leakage): Leakage {
  if (leakage.reveals !== 'operations') return leakage
  const { length } = leakage.pattern
  let candidates = 0n
  for (let d = 0; d < mostBits && d <= length; d++) candidates += binomial(d, length - d)
  const unknownBits = Math.log2(Number(candidates))
  // The limit leaves one candidate only for the longest trace, that of all ones.
  const allOnes = candidates === 1n ? (1n << BigInt(mostBits)) - 1n : null
  return { ...leakage, candidates, unknownBits, scalar: leakage.scalar ?? allOnes }
}

function study({ title, id }: (typeof methods)[number], k: bigint) {
  const variant = getVariant(id)
  return {
    title,
    id,
    leakage: withinLimit(variant.leakage(k)),
    trace: variant.trace(k),
    ...variant.count(k),
  }
}

function MethodRow({ title, id, leakage, trace, mul, sqr }: ReturnType<typeof study>) {
  // However little shows, it is everything if only one scalar would show it.
  const isPinned = leakage.scalar !== null && leakage.reveals !== 'scalar'
  const [finding, tone] = findings[isPinned ? 'scalar' : leakage.reveals]
  return (
    <section class="card-section stack" aria-label={title}>
      <div class="bar">
        <div>
          <h2>{title}</h2>
          <Hint>
            <span class="id">{id}</span> · {counted(leakage.pattern.length, 'operation')};{' '}
            {formatWhole(mul)} products and {formatWhole(sqr)} squares in all
          </Hint>
        </div>
        <Badge tone={tone}>{finding}</Badge>
      </div>
      <Strip trace={trace} pattern={leakage.pattern} />
      <div class="finding">
        <p>{isPinned ? 'Little shows, but no other scalar gives this trace.' : leakage.summary}</p>
        {leakage.digits && (
          <p>
            <span class="stat-label">The observer reads </span>
            <code class="hex digits">
              {[...leakage.digits].map((digit) => (
                <span class={/[01]/.test(digit) ? 'known' : undefined}>{digit}</span>
              ))}
            </code>
          </p>
        )}
        <p>
          <strong>
            <Remaining leakage={leakage} />
          </strong>
        </p>
      </div>
    </section>
  )
}

function Findings({ k }: { k: bigint }) {
  const { value: rows = [], problem } = attempt(() => methods.map((method) => study(method, k)))
  return (
    <>
      <Hint>
        In binary: <code class="hex">{k.toString(2)}</code>
      </Hint>
      <ul class="legend">
        {Object.entries(operationNames).map(([letter, name]) => (
          <li>
            <span class={`op op-${letter}`}>{letter}</span>
            {name}
          </li>
        ))}
      </ul>
      <div class="card">
        {problem && <p class="card-section problem">{problem}</p>}
        {rows.map((row) => (
          <MethodRow {...row} />
        ))}
      </div>
    </>
  )
}

const randomise = (bytes: number) => () => {
  scalar.value = `0x${toHex(crypto.getRandomValues(new Uint8Array(bytes)))}`
}

export function LeakageTopic() {
  const { k, problem } = parseScalar(scalar.value, mostBits)
  return (
    <div class="stack">
      <p class="lead">
        Someone who can tell a doubling from an addition may read the secret off the trace. These
        traces come from the lab’s running code, and each finding is worked out from the trace
        alone.
      </p>
      <div class="controls">
        <TextField label="Scalar" look="wide" setting={scalar} problem={problem} />
        <Button onClick={randomise(3)}>Random 24 bits</Button>
        <Button onClick={randomise(32)}>Random 256 bits</Button>
      </div>
      {k !== undefined && <Findings k={k} />}
      <Hint>
        A block is as wide as its products and squares are many. The scalar is kept in this page’s
        address, so never type a real key.
      </Hint>
    </div>
  )
}

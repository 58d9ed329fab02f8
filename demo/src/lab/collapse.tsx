/** A point of the toy binary curve collapses into the bits of its x, and comes back. */

import { useSignal } from '@preact/signals'
import { getCurve, groupOf, type Point } from 'curvewatt/lab'
import { text } from '../selection.js'
import { SelectField } from '../ui/fields.js'
import { Button, Hint, type Parent } from '../ui/parts.js'

const curve = getCurve('toy-b7')
const { field, multiply } = groupOf(curve)
const width = curve.fieldBits
const b = 'b' in curve ? curve.b : 0n

/** Every multiple of the generator but the identity: P is first. */
const subgroup = Array.from(
  { length: Number(curve.order) - 1 },
  (_, i) => multiply(BigInt(i + 1), curve.generator) as Point,
)
const abscissas = [...new Set(subgroup.map(({ x }) => x))].sort((p, q) => Number(p - q))

const multiple = text('multiple', '66')

/** T(c) = c + c² + c⁴ + …, which is 0 or 1. */
function traceOf(c: bigint): bigint {
  let sum = c
  for (let i = 1; i < width; i++) sum = field.add(field.sqr(sum), c)
  return sum
}

const binary = (value: bigint) => value.toString(2).padStart(width, '0')
const nameOf = (index: number) => (index === 0 ? 'P' : `${index + 1}P`)

interface BitsProps extends Parent {
  readonly name: string
  readonly value: bigint
  /** The colour of bit 0, where it is the subject. */
  readonly tone?: string
}

const Bits = ({ name, value, tone, children }: BitsProps) => (
  <p class="bits">
    <span class="bits-name">{name}</span>
    {[...binary(value)].map((bit, i) => (
      <span class={`bit ${i === width - 1 && tone ? tone : ''}`}>{bit}</span>
    ))}
    {children && <span class="bits-note">{children}</span>}
  </p>
)

const Stage = ({ title, children }: Parent & { title: string }) => (
  <section class="card-section pair" aria-label={title}>
    {children}
  </section>
)

const Words = ({ title, children }: Parent & { title: string }) => (
  <div class="stack">
    <h2>{title}</h2>
    {children}
  </div>
)

function Redundancy({ point: { x, y } }: { point: Point }) {
  const title = '1. One bit of x says nothing'
  return (
    <Stage title={title}>
      <Words title={title}>
        <p>
          The trace T(c) = c + c² + c⁴ + … + c⁶⁴ of an element is 0 or 1. Every multiple of P has
          T(x) = a, which is 1 here. In this field T(x) is simply bit 0 of x, so that bit is always
          1 and need not be sent.
        </p>
        <Hint>
          In a larger field the trace is a sum of a few bits, so bit 0 follows from the others.
        </Hint>
      </Words>
      <div class="stack">
        <Bits name="x" value={x} tone="caution">
          T(x) = {`${traceOf(x)}`}
        </Bits>
        <Bits name="y" value={y} />
        <Hint>
          The x of all {subgroup.length} multiples, each shared by a point and its negative:
        </Hint>
        <ul class="abscissas">
          {abscissas.map((each) => (
            <li aria-current={each === x}>
              {binary(each).slice(0, -1)}
              <b>{binary(each).at(-1)}</b>
            </li>
          ))}
        </ul>
      </div>
    </Stage>
  )
}

function Sign({ x, z, collapsed }: Record<'x' | 'z' | 'collapsed', bigint>) {
  const title = '2. The sign takes its place'
  return (
    <Stage title={title}>
      <Words title={title}>
        <p>
          Two points have this x: (x, y) and its negative (x, x + y). For one z = y/x, and for the
          other it is z + 1. Since T(1) = 1, their traces differ, so the one bit T(z) tells them
          apart. It goes where bit 0 was.
        </p>
        <Hint>
          The point took {2 * width} bits, and compressed it would take {width + 1}. Collapsed, it
          takes {width}.
        </Hint>
      </Words>
      <div class="stack">
        <Bits name="z = y/x" value={z}>
          T(z) = <b class="badge cool">{`${traceOf(z)}`}</b>
        </Bits>
        <Bits name="x" value={x} tone="caution" />
        <Bits name="Collapsed" value={collapsed} tone="cool" />
      </div>
    </Stage>
  )
}

function Recovery({ collapsed }: { collapsed: bigint }) {
  const flipped = useSignal(0n)
  const received = collapsed ^ flipped.value
  const [x, sign] = [received | 1n, received & 1n]
  const c = field.add(field.add(x, curve.a), field.mul(b, field.inv(field.sqr(x))))
  const roots = field.solve(1n, c)
  const z = roots.find((root) => traceOf(root) === sign)
  const y = z === undefined ? undefined : field.mul(x, z)
  const index = subgroup.findIndex((point) => point.x === x && point.y === y)
  const title = '3. The point comes back'
  return (
    <Stage title={title}>
      <Words title={title}>
        <p>
          Take the sign out, and set bit 0 to 1 again: that is x. Divided by x², the curve’s
          equation is z² + z = c, where c = x + a + b/x². Of its two roots, take the one whose trace
          is the sign. Then y = xz.
        </p>
        <Hint>
          Press a received bit to flip it. Flipping the sign negates the point. Another bit gives
          another point, or none.
        </Hint>
      </Words>
      <div class="stack">
        <fieldset class="bits" aria-label="Received bits">
          <span class="bits-name">Received</span>
          {[...binary(received)].map((bit, i) => (
            <button
              type="button"
              class={`bit ${i === width - 1 ? 'cool' : ''}`}
              aria-label={`Bit ${width - 1 - i} is ${bit}`}
              onClick={() => {
                flipped.value ^= 1n << BigInt(width - 1 - i)
              }}
            >
              {bit}
            </button>
          ))}
        </fieldset>
        <Bits name="x" value={x} tone="caution" />
        <Bits name="c" value={c} />
        {roots.map((root) => (
          <Bits name={root === z ? 'z' : 'z + 1'} value={root}>
            T = <b class={`badge ${root === z ? 'cool' : ''}`}>{`${traceOf(root)}`}</b>
          </Bits>
        ))}
        {y !== undefined && <Bits name="y = xz" value={y} />}
        <p
          class={`warning ${y === undefined ? 'bad' : flipped.value ? 'caution' : 'good'}`}
          role="status"
        >
          {y === undefined
            ? 'The equation has no root, so these bits are no point.'
            : `This is ${nameOf(index)}, ${outcomes[`${flipped.value}`] ?? 'another point'}.`}
        </p>
      </div>
    </Stage>
  )
}

/** By the bits that were flipped. */
const outcomes: Record<string, string> = {
  0: 'the point that was sent',
  1: 'the negative of the point that was sent',
}

export function CollapseTopic() {
  const options = subgroup.map((_, i) => [`${i + 1}`, nameOf(i)] as const)
  const index = Math.max(
    0,
    options.findIndex(([value]) => value === multiple.value),
  )
  const point = subgroup[index] as Point
  const z = field.mul(point.y, field.inv(point.x))
  const collapsed = (point.x & ~1n) | traceOf(z)
  const negate = () => {
    multiple.value = `${subgroup.length - index}`
  }
  return (
    <>
      <div class="controls">
        <SelectField label="Point" setting={multiple} options={options} />
        <Button onClick={negate}>Negate it</Button>
        <Hint>
          On toy-b7: y² + xy = x³ + ax² + b modulo t⁷ + t + 1, with a = 1 and b = t + 1. Bit i
          stands for tⁱ, and bit 0 is the last.
        </Hint>
      </div>
      <div class="card collapse">
        <Redundancy point={point} />
        <Sign x={point.x} z={z} collapsed={collapsed} />
        <Recovery key={index} collapsed={collapsed} />
      </div>
    </>
  )
}

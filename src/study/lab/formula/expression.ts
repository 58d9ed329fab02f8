/** Reads tokens as arithmetic, and walks the result. */
import { faultAt, formulaLimits, quoted } from './faults.js'
import type { Token } from './tokens.js'
import type { Expression, Place } from './types.js'

type Operator = '+' | '-' | '*' | '/'

const placeOf = ({ line, column }: Place): Place => ({ line, column })

export const numberAt = (place: Place, value: bigint): Expression => ({
  ...placeOf(place),
  kind: 'number',
  value,
})

export const nameAt = (place: Place, name: string): Expression => ({
  ...placeOf(place),
  kind: 'name',
  name,
})

export const joinedAt = (
  place: Place,
  left: Expression,
  kind: Operator,
  right: Expression,
): Expression => ({ ...placeOf(place), kind, left, right })

/** All of the tokens as one expression. `before` is the token that calls for it, such as `=`. */
export function readExpression(tokens: readonly Token[], before: Token): Expression {
  let next = 0
  let depth = 0
  const take = (...kinds: Token['kind'][]) =>
    kinds.includes(tokens[next]?.kind as Token['kind']) ? tokens[next++] : undefined

  function missing(what: string): Error {
    const [last = before, found] = [tokens[next - 1], tokens[next]]
    if (found) return faultAt(found, `${what} must stand here, not ${quoted(found.text)}.`)
    return faultAt(last, `${what} must follow ${quoted(last.text)}.`)
  }

  function within<Result>(opening: Token, read: () => Result): Result {
    if (++depth > formulaLimits.nesting) {
      const reason = `Brackets and signs nest at most ${formulaLimits.nesting} deep. Name a part.`
      throw faultAt(opening, reason, 'formula-too-large')
    }
    const result = read()
    depth--
    if (opening.kind !== '(' || take(')')) return result
    throw tokens[next]
      ? missing('A closing bracket')
      : faultAt(opening, 'This bracket never closes.')
  }

  function exponent(): number {
    const opening = take('(', '-')
    if (opening) return within(opening, exponent) * (opening.kind === '-' ? -1 : 1)
    const token = take('number')
    if (!token) throw missing('A whole number')
    if (Number(token.text) <= formulaLimits.exponent) return Number(token.text)
    throw faultAt(token, `An exponent is at most ${formulaLimits.exponent}.`, 'formula-too-large')
  }

  function factor(): Expression {
    const token = take('name', 'number', '(', '-', '+')
    if (!token) throw missing('A name, a number or a bracket')
    if (token.kind === '+') return within(token, factor)
    if (token.kind === '-')
      return { ...placeOf(token), kind: 'negative', of: within(token, factor) }
    const of =
      token.kind === '('
        ? within(token, sum)
        : token.kind === 'name'
          ? nameAt(token, token.text)
          : numberAt(token, BigInt(token.text))
    const sign = take('^')
    if (!sign) return of
    const times = exponent()
    if (tokens[next]?.kind === '^') {
      throw faultAt(tokens[next] as Token, 'A power of a power needs brackets: (X^2)^3.')
    }
    const raised: Expression = { ...placeOf(sign), kind: 'power', of, exponent: Math.abs(times) }
    return times < 0 ? joinedAt(sign, numberAt(sign, 1n), '/', raised) : raised
  }

  function product(): Expression {
    let left = factor()
    for (let hasDivided = false; ; ) {
      const token = tokens[next]
      const sign = take('*', '/')
      if (!token || !(sign || ['name', 'number', '('].includes(token.kind))) return left
      if (!sign && hasDivided) {
        throw faultAt(token, 'a/b c has two readings. Write a/(b c) or (a/b) c.')
      }
      if (!sign && token.kind === 'number' && tokens[next - 1]?.kind === 'number') {
        throw faultAt(token, 'Two numbers stand side by side. Join them, or put a sign between.')
      }
      hasDivided = sign?.kind === '/'
      left = joinedAt(token, left, hasDivided ? '/' : '*', factor())
    }
  }

  function sum(): Expression {
    let left = product()
    for (let sign = take('+', '-'); sign; sign = take('+', '-')) {
      left = joinedAt(sign, left, sign.kind as Operator, product())
    }
    return left
  }

  const whole = sum()
  const extra = tokens[next]
  if (!extra) return whole
  if (extra.kind === ')') throw faultAt(extra, 'This bracket closes none.')
  throw faultAt(
    extra,
    `${quoted(extra.text)} cannot stand here. Put each assignment on its own line.`,
  )
}

const partsOf = (node: Expression): Expression[] =>
  'left' in node ? [node.left, node.right] : 'of' in node ? [node.of] : []

/**
 * Visits each part once, operands first and from left to right. It does not recurse, since a long
 * sum is a deep tree. A part that is in `done` is not visited again.
 */
export function fold<Result>(
  expression: Expression,
  visit: (node: Expression, first: Result, second: Result) => Result,
  done = new Map<Expression, Result>(),
): Result {
  const waiting = [expression]
  for (let node = waiting.at(-1); node; node = waiting.at(-1)) {
    const parts = partsOf(node)
    const open = parts.find((part) => !done.has(part))
    if (open) {
      waiting.push(open)
      continue
    }
    const [first, second] = parts.map((part) => done.get(part))
    if (!done.has(node)) done.set(node, visit(node, first as Result, second as Result))
    waiting.pop()
  }
  return done.get(expression) as Result
}

export function namesIn(...expressions: Expression[]): Extract<Expression, { kind: 'name' }>[] {
  const names: Extract<Expression, { kind: 'name' }>[] = []
  for (const each of expressions) fold(each, (node) => node.kind === 'name' && names.push(node))
  return names
}

/** The built-in ways to hold a point, and how any system's programs are made from its maps. */
import type { CurveForm } from '../curves/types.js'
import { Builder, type Operand, type Scope } from './builder.js'
import { numberAt } from './expression.js'
import { start } from './faults.js'
import { readLines } from './lines.js'
import { pruned } from './program.js'
import type { Program, Statement, System } from './types.js'

/** A system as assignments. `System` says what each part reads and sets. */
export interface Maps {
  readonly signature: string
  readonly weights: Readonly<Record<string, number>>
  readonly fromAffine: readonly Statement[]
  readonly denominator?: readonly Statement[] | undefined
  readonly toAffine: readonly Statement[]
  /** It sets only the variables that change. */
  readonly negate: readonly Statement[]
  readonly recover?: readonly Statement[] | undefined
}

export const statementsOf = (text: string): Statement[] => readLines(text).statements

/** The program that runs the statements. Inputs that are in `fixed` take that value. */
export function programOf(
  form: CurveForm,
  inputs: readonly string[],
  statements: readonly Statement[],
  outputs: readonly string[],
  fixed: Scope = new Map(),
): Program {
  const builder = new Builder(form)
  const scope = builder.assign(statements, new Map([...builder.scope(inputs), ...fixed]))
  return pruned(builder.program(outputs.map((name) => [name, scope.get(name) as Operand])))
}

/** The variables that are 1 in a lifted point. */
export const unitVariables = ({ variables, lift }: Pick<System, 'variables' | 'lift'>): string[] =>
  variables.filter((name) => {
    const value = lift.values[lift.outputs[name] as number]
    return (
      value?.op === 'constant' && value.constant.kind === 'number' && value.constant.value === 1n
    )
  })

/** What a ladder's last step reads: the base point, and the points 2 and 3. */
export const ladderInputs = (variables: readonly string[]): string[] => [
  ...['x', 'y'],
  ...[2, 3].flatMap((point) => variables.map((name) => name + point)),
]

export function makeSystem(name: string, form: CurveForm, maps: Maps): System {
  const variables = Object.keys(maps.weights)
  const hasY = !maps.recover
  const affine = hasY ? ['x', 'y'] : ['x']
  const ones = (names: string[]): Scope => new Map(names.map((each) => [each, numberAt(start, 1n)]))
  const lift = programOf(form, affine, maps.fromAffine, variables, ones(['scale']))
  const units = ones(unitVariables({ variables, lift }))
  const withInverse = maps.denominator ? [...variables, 'w'] : variables
  return Object.freeze({
    name,
    form,
    variables,
    signature: `${form} ${maps.signature}`,
    weights: Object.values(maps.weights),
    hasY,
    fromAffine: programOf(form, [...affine, 'scale'], maps.fromAffine, variables),
    lift,
    ...(maps.denominator && { denominator: programOf(form, variables, maps.denominator, ['w']) }),
    toAffine: programOf(form, withInverse, maps.toAffine, affine),
    negate: programOf(form, variables, maps.negate, variables),
    negateLifted: programOf(form, variables, maps.negate, variables, units),
    ...(maps.recover && {
      recover: programOf(form, ladderInputs(variables), maps.recover, ['x', 'y']),
    }),
  })
}

/**
 * The y of kP from its (X2 : Z2) and the (X3 : Z3) of (k + 1)P. The first two are after Okeya and
 * Sakurai (CHES 2001) and Brier and Joye (PKC 2002); the third is López and Dahab's (CHES 1999).
 */
export const recoveries: Partial<Record<CurveForm, string>> = {
  weierstrass: `
    U = x Z2
    V = (x X2 + a Z2)(U + X2) + (2 b) Z2^2
    T = 2 y Z2 Z3
    w = 1/(T Z2)
    y = (V Z3 - X3 (U - X2)^2) w
    x = X2 T w`,
  montgomery: `
    U = x Z2
    A = (2 a) Z2
    V = (x X2 + Z2)(X2 + U + A) - A Z2
    T = (2 b) y Z2 Z3
    w = 1/(T Z2)
    y = (V Z3 - X3 (X2 - U)^2) w
    x = X2 T w`,
  binary: `
    t = x Z3
    w = 1/(t Z2)
    xR = X2 t w
    y = ((x Z2 + X2)(t + X3) + (x^2 + y)(Z2 Z3))(x + xR) w + y
    x = xR`,
}

interface Description {
  readonly weights: Maps['weights']
  readonly fromAffine: string
  readonly denominator?: string
  readonly toAffine: string
  /** The forms that it serves, each with its negation or, where there is no y, its last step. */
  readonly forms: Partial<Record<CurveForm, string>>
}

const oddY = { weierstrass: 'Y = -Y', montgomery: 'Y = -Y' }
const overZ = { denominator: 'Z', toAffine: 'x = X w, y = Y w' }
const projective = 'X = x scale, Y = y scale, Z = scale'
const jacobian = 'S = scale^2, X = x S, Y = y (S scale), Z = scale'
const overPowersOfZ = { denominator: 'Z', toAffine: 'ww = w^2, x = X ww, y = Y (ww w)' }

const descriptions: Readonly<Record<string, Description>> = {
  affine: {
    weights: { X: 0, Y: 0 },
    fromAffine: 'X = x, Y = y',
    toAffine: 'x = X, y = Y',
    forms: { ...oddY, edwards: 'X = -X', binary: 'Y = X + Y' },
  },
  projective: {
    weights: { X: 1, Y: 1, Z: 1 },
    fromAffine: projective,
    ...overZ,
    forms: { ...oddY, edwards: 'X = -X', binary: 'Y = X + Y' },
  },
  jacobian: {
    weights: { X: 2, Y: 3, Z: 1 },
    fromAffine: jacobian,
    ...overPowersOfZ,
    forms: { ...oddY, binary: 'Y = X Z + Y' },
  },
  'modified-jacobian': {
    weights: { X: 2, Y: 3, Z: 1, T: 4 },
    fromAffine: `${jacobian}, T = a S^2`,
    ...overPowersOfZ,
    forms: { weierstrass: 'Y = -Y' },
  },
  xyzz: {
    weights: { X: 2, Y: 3, ZZ: 2, ZZZ: 3 },
    fromAffine: 'ZZ = scale^2, ZZZ = ZZ scale, X = x ZZ, Y = y ZZZ',
    denominator: 'ZZZ',
    toAffine: 'x = X (ZZ w)^2, y = Y w',
    forms: oddY,
  },
  xz: {
    weights: { X: 1, Z: 1 },
    fromAffine: 'X = x scale, Z = scale',
    denominator: 'Z',
    toAffine: 'x = X w',
    forms: recoveries,
  },
  extended: {
    weights: { X: 1, Y: 1, Z: 1, T: 1 },
    fromAffine: `${projective}, T = X y`,
    ...overZ,
    forms: { edwards: 'X = -X, T = -T' },
  },
  inverted: {
    weights: { X: 1, Y: 1, Z: 1 },
    fromAffine: 'S = scale/(x y), X = y S, Y = x S, Z = scale',
    denominator: 'X Y',
    toAffine: 'S = Z w, x = Y S, y = X S',
    forms: { edwards: 'X = -X' },
  },
  'lopez-dahab': {
    weights: { X: 1, Y: 2, Z: 1 },
    fromAffine: 'X = x scale, Y = y scale^2, Z = scale',
    denominator: 'Z',
    toAffine: 'ww = w^2, x = X w, y = Y ww',
    forms: { binary: 'Y = X Z + Y' },
  },
  lambda: {
    weights: { X: 1, L: 1, Z: 1 },
    fromAffine: 'X = x scale, L = (x + y/x) scale, Z = scale',
    denominator: 'Z',
    toAffine: 'x = X w, y = (L w + x) x',
    forms: { binary: 'L = L + Z' },
  },
  'affine-x': {
    weights: { X: 0 },
    fromAffine: 'X = x',
    toAffine: 'x = X',
    forms: { binary: 't = X2 + x, y = t (t (X3 + x) + x^2 + y)/x + y, x = X2' },
  },
}

export const systemNames = (form: CurveForm): string[] =>
  Object.keys(descriptions).filter((name) => descriptions[name]?.forms[form])

const made = new Map<string, System>()

/** `name` must be one of `systemNames(form)`. The same names always give the same object. */
export function getSystem(form: CurveForm, name: string): System {
  const key = `${form} ${name}`
  if (!made.has(key)) {
    const { weights, fromAffine, denominator, toAffine, forms } = descriptions[name] as Description
    const forForm = statementsOf(forms[form] as string)
    const maps: Maps = {
      signature: name,
      weights,
      fromAffine: statementsOf(fromAffine),
      denominator: denominator ? statementsOf(`w = ${denominator}`) : undefined,
      toAffine: statementsOf(toAffine),
      ...(toAffine.includes('y =') ? { negate: forForm } : { negate: [], recover: forForm }),
    }
    made.set(key, makeSystem(name, form, maps))
  }
  return made.get(key) as System
}

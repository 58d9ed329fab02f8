/** Formulas and coordinate systems as data: what the parser makes, and the machine runs. */
import type { CodedError } from '../../../errors.js'
import type { CurveForm, Equation, Point } from '../curves/types.js'

/** Arithmetic on whole numbers and on names, as it was written. */
export type Expression = Place &
  (
    | { readonly kind: 'number'; readonly value: bigint }
    | { readonly kind: 'name'; readonly name: string }
    | { readonly kind: 'negative'; readonly of: Expression }
    | { readonly kind: 'power'; readonly of: Expression; readonly exponent: number }
    | {
        readonly kind: '+' | '-' | '*' | '/'
        readonly left: Expression
        readonly right: Expression
      }
  )

/** A place in a text. Both count from 1. */
export interface Place {
  readonly line: number
  readonly column: number
}

/** A fault in a formula's text. The message starts with the place, and `reason` is the rest. */
export type FormulaError = CodedError & Place & { readonly reason: string }

/**
 * One value of a program. `a` and `b` are the places of earlier values in the same list, so nothing
 * is ever overwritten. `Constant` is an expression until the program meets a curve.
 */
export type Value<Constant = Expression> = {
  /** What the text calls it, if anything. An input always has a name. */
  readonly name?: string
} & (
  | { readonly op: 'input'; readonly name: string }
  /** Made of numbers, coefficients and parameters alone. It costs nothing. */
  | { readonly op: 'constant'; readonly constant: Constant }
  /** Only a binary curve has `div`. */
  | { readonly op: 'add' | 'sub' | 'mul' | 'div'; readonly a: number; readonly b: number }
  /** `b` is a constant, and `a` is not. */
  | { readonly op: 'mulConstant'; readonly a: number; readonly b: number }
  | { readonly op: 'sqr' | 'neg' | 'inv'; readonly a: number }
  /** A product by a whole number, of any size, that is at least 2. It counts as an `add`. */
  | { readonly op: 'scale'; readonly a: number; readonly by: bigint }
)

/** A list of single operations, in the order written. */
export interface Program<Constant = Expression> {
  /** The inputs come first, used or not. */
  readonly values: readonly Value<Constant>[]
  /** The place in `values` of each output. It may be an input, a constant or another output's. */
  readonly outputs: Readonly<Record<string, number>>
}

/**
 * A program for one curve: its constants are field elements. Over a binary field it has no `sub`,
 * `neg` or `scale`, and products by the constants 0 and 1 are gone.
 */
export type BoundProgram = Program<bigint>

/**
 * `inv` counts inversions and divisions. Over a prime field a division is an `inv` and a `mul`.
 * `add` counts sums, differences, negations and products by whole numbers.
 */
export interface Cost {
  readonly mul: number
  readonly sqr: number
  readonly inv: number
  readonly mulConstant: number
  readonly add: number
}

/**
 * A way to hold a point. Its programs name the variables with no number: `X`, `Y`, `Z`.
 *
 * A point is regular if `denominator` gives no zero. Where a formula that holds is given regular
 * points, divides by no zero and gives a regular point, that point is right: the formula is an
 * identity of polynomials. So every failure shows as a zero.
 */
export interface System {
  readonly name: string
  readonly form: CurveForm
  readonly variables: readonly string[]
  /** The same for two systems that are described in the same words, and for no others. */
  readonly signature: string
  /** The power of the scale in each variable: 2, 3 and 1 in Jacobian coordinates. */
  readonly weights: readonly number[]
  /** False where only x is held. The maps then give no y, and read none. */
  readonly hasY: boolean
  /** From `x`, `y` and a non-zero `scale` to the variables. It may divide by zero. */
  readonly fromAffine: Program
  /** The same with a scale of 1, simplified. This is the form that a mixed addition assumes. */
  readonly lift: Program
  /** From the variables to `w`, which is zero for the identity. Affine systems have none. */
  readonly denominator?: Program
  /** From the variables and `w`, now the inverse of the denominator, to `x` and `y`. No division. */
  readonly toAffine: Program
  /** From the variables to those of the opposite point. */
  readonly negate: Program
  /** The same, simplified for a point that came from `lift`. The result is in that form too. */
  readonly negateLifted: Program
  /**
   * A ladder's last step, in a system without y. From the base point's `x` and `y`, point 2 = kP and
   * point 3 = (k + 1)P, to the `x` and `y` of kP. Neither point may be the identity.
   */
  readonly recover?: Program
}

export type FormulaOperation = 'add' | 'double' | 'triple' | 'differential-add' | 'ladder-step'

/** An `assume` line. */
export interface Assumption extends Place {
  /** As written, without the keyword. */
  readonly text: string
  readonly left: Expression
  readonly right: Expression
}

/** One assignment. */
export interface Statement extends Place {
  readonly target: string
  readonly value: Expression
}

/** A constant that the text introduces, with the assumption that fixes it. */
export interface Parameter {
  readonly name: string
  readonly assumption: Assumption
}

/**
 * Inputs are the system's variables with a point's number, and so are outputs:
 *
 * | Operation          | Inputs                        | Outputs                    |
 * | ------------------ | ----------------------------- | -------------------------- |
 * | `add`              | 1, 2                          | 3                          |
 * | `double`, `triple` | 1                             | 3                          |
 * | `differential-add` | 1 (the difference), 2, 3      | 5                          |
 * | `ladder-step`      | 1 (the difference), 2, 3      | 4 (twice 2), 5 (2 plus 3)  |
 */
export interface Formula extends Program {
  /** From the `name` line, or else `formula`. */
  readonly name: string
  readonly source?: string
  /** A text that `parseFormula` reads to this formula with no options. */
  readonly text: string
  readonly form: CurveForm
  readonly system: System
  readonly operation: FormulaOperation
  /** In an order in which each can be worked out from those before it. */
  readonly parameters: readonly Parameter[]
  /** What it assumes of the curve, such as a = −3. */
  readonly assumptions: readonly Assumption[]
  /** The numbers of the input points that must be as `lift` gives them: `[2]` for Z2 = 1. */
  readonly lifted: readonly number[]
  /** Whether the input points must share one scale: Z1 = Z2. */
  readonly sharedScale: boolean
  readonly cost: Cost
}

export type FailureKind =
  'equal' | 'opposite' | 'identity' | 'opposite-y' | 'x-zero' | 'order-two' | 'other'

/** An input on which a formula gives a wrong result. A point is null if it is the identity. */
export interface Example {
  /** The curve's name, or its equation if the check made it up. */
  readonly curve: string
  readonly equation: Equation
  /** The input points, from number 1. */
  readonly points: readonly (Point | null)[]
  /** The value of each input and output, as far as they could be worked out. */
  readonly inputs: Readonly<Record<string, bigint>>
  readonly outputs: Readonly<Record<string, bigint>>
  /** The point that the first wrong output should have been. */
  readonly expected: Point | null
  /** What is wrong, in a sentence. */
  readonly reason: string
}

export interface FormulaCheck {
  /** Whether it gives the group law on ordinary points. */
  readonly holds: boolean
  readonly counterexample?: Example
  /** For a formula that holds, the kinds of exceptional input on which it does not. */
  readonly failsOn: readonly { readonly kind: FailureKind; readonly example: Example }[]
}

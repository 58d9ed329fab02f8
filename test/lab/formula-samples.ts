/** Formulas for the tests of the parser, the check and the commands. */
import { referenceJson } from '../support/optional.js'

export const jacobianDoubling = { form: 'weierstrass', system: 'jacobian', operation: 'double' }

/** The body of a Jacobian doubling for any a: 3M + 6S + 1m. */
export const doubling = `YY = Y1^2
S = 4 X1 YY
M = 3 X1^2 + a Z1^4
X3 = M^2 - 2 S
Y3 = M (S - X3) - 8 YY^2
Z3 = 2 Y1 Z1
`

/** The body of a Jacobian addition with Z2 = 1: 8M + 3S. */
export const mixedAddition = `assume Z2 = 1
ZZ = Z1^2
H = X2 ZZ - X1
R = Y2 Z1 ZZ - Y1
HH = H^2
HHH = H HH
V = X1 HH
X3 = R^2 - HHH - 2 V
Y3 = R (V - X3) - Y1 HHH
Z3 = Z1 H
`

export const headed = (body, operation, name = 'mine') =>
  `name ${name}\nform weierstrass\nsystem jacobian\noperation ${operation}\n${body}`

/** A selection from the Explicit-Formulas Database, or none where the file is absent. */
export const published = referenceJson('formulas/efd.json') ?? []

export const optionsOf = ({ form, system, operation }) => ({ form, system, operation })

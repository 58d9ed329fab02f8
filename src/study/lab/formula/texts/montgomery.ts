/** Formulas for by² = x³ + ax² + x. */
import type { Texts } from './types.js'

const source = 'Montgomery, Speeding the Pollard and elliptic curve methods of factorization (1987)'

const alongLine = (x2: string) => `
  X3 = b L^2 - a - X1 - ${x2}
  Y3 = L (X1 - X3) - Y1`

/** The double of the point numbered `from`, as the point numbered `to`. */
const xOnlyDouble = (from: number, to: number) => `
  parameter a24
  assume 4 a24 = a + 2
  A = X${from} + Z${from}
  B = X${from} - Z${from}
  AA = A^2
  BB = B^2
  E = AA - BB
  X${to} = AA BB
  Z${to} = E (BB + a24 E)`

export const montgomeryTexts: Readonly<Record<string, Texts>> = {
  affine: {
    system: 'affine',
    source,
    add: [`L = (Y2 - Y1)/(X2 - X1) ${alongLine('X2')}`],
    double: [`L = (3 X1^2 + 2 a X1 + 1)/(2 b Y1) ${alongLine('X1')}`],
  },
  xz: {
    system: 'xz',
    source,
    double: [xOnlyDouble(1, 3)],
    'ladder-step': [
      `assume Z1 = 1 ${xOnlyDouble(2, 4)}
       DA = (X3 - Z3) A
       CB = (X3 + Z3) B
       X5 = (DA + CB)^2
       Z5 = X1 (DA - CB)^2`,
    ],
  },
}

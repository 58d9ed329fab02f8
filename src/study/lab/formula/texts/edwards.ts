/** Formulas for ax² + y² = 1 + dx²y². Where a is a square and d is not, all are complete. */
import type { Texts } from './types.js'

const bernstein = 'Bernstein, Birkner, Joye, Lange and Peters, Twisted Edwards curves (2008)'

/** E is X1Y2 + Y1X2. */
const products = `
  XX = X1 X2
  YY = Y1 Y2
  E = (X1 + Y1)(X2 + Y2) - XX - YY`

/** E is 2XY. */
const squares = `
  XX = X1^2
  YY = Y1^2
  E = (X1 + Y1)^2 - XX - YY`

/** (E/G, H/F), with one inversion for both. */
const divided = `
  w = 1/(G F)
  X3 = E (w F)
  Y3 = H (w G)`

const affine: Texts = {
  system: 'affine',
  source: bernstein,
  add: [
    `${products}
     t = d (XX YY)
     G = 1 + t
     F = 1 - t
     H = YY - a XX ${divided}`,
  ],
  double: [
    `${squares}
     aXX = a XX
     G = aXX + YY
     F = 2 - G
     H = YY - aXX ${divided}`,
  ],
}

/** P is X1X2Y1Y2. */
const projectiveSum = `
  A = Z1 Z2
  B = A^2
  dP = d P
  F = B - dP
  G = B + dP
  X3 = A F E
  H = YY - a XX
  Y3 = A G H
  Z3 = F G`

const projective: Texts = {
  system: 'projective',
  source: bernstein,
  add: [`${products}\nP = XX YY ${projectiveSum}`],
  double: [
    `${squares}
     aXX = a XX
     F = aXX + YY
     J = F - 2 Z1^2
     X3 = E J
     Y3 = F (aXX - YY)
     Z3 = F J`,
  ],
}

const unified: Texts = {
  system: 'projective',
  source: `${bernstein}, as Baldwin, Moloney, Byrne, McGuire and Marnane build it`,
  add: [
    `XX = X1 X2
     YY = Y1 Y2
     XY = X1 Y2
     YX = Y1 X2
     P = XY YX
     E = XY + YX ${projectiveSum}`,
  ],
}

/** (E/G, H/F), with no inversion. */
const extendedResult = `
  X3 = E F
  Y3 = G H
  Z3 = F G
  T3 = E H`

const extendedSum = (assumption: string, C: string, D: string, middle: string) => `${assumption}
  TT = T1 T2
  D = ${D}
  C = ${C} ${middle}
  F = D - C
  G = D + C ${extendedResult}`

const extendedDouble = (assumption: string, middle: string) => `${assumption} ${squares}
  ${middle}
  F = 2 Z1^2 - G ${extendedResult}`

const extended: Texts = {
  system: 'extended',
  source: 'Hisil, Wong, Carter and Dawson, Twisted Edwards curves revisited (2008)',
  add: [
    extendedSum(
      'assume a = -1',
      '2 d TT',
      '2 (Z1 Z2)',
      `
       A = (Y1 - X1)(Y2 - X2)
       B = (Y1 + X1)(Y2 + X2)
       E = B - A
       H = B + A`,
    ),
    extendedSum('assume a = 1', 'd TT', 'Z1 Z2', `${products}\nH = YY - XX`),
    extendedSum('', 'd TT', 'Z1 Z2', `${products}\nH = YY - a XX`),
  ],
  double: [
    extendedDouble('assume a = -1', 'G = YY - XX\nH = YY + XX'),
    extendedDouble('assume a = 1', 'G = YY + XX\nH = YY - XX'),
    extendedDouble('', 'aXX = a XX\nG = YY + aXX\nH = YY - aXX'),
  ],
}

export const edwardsTexts: Readonly<Record<string, Texts>> = {
  affine,
  projective,
  unified,
  extended,
}

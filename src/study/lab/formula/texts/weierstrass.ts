/** Formulas for y² = x³ + ax + b. */
import type { Texts } from './types.js'

/** A doubling for a = −3, for a = 0 and for any a, which differ in M = 3X² + aZZ² alone. */
const byA = (ZZ: string, rest: string) => [
  `assume a = -3
   M = 3 ((X1 - ${ZZ})(X1 + ${ZZ})) ${rest}`,
  `assume a = 0
   M = 3 X1^2 ${rest}`,
  `M = a ${ZZ}^2 + 3 X1^2 ${rest}`,
]

const alongLine = (x2: string) => `
  X3 = L^2 - X1 - ${x2}
  Y3 = L (X1 - X3) - Y1`

const affine: Texts = {
  system: 'affine',
  source: 'Hankerson, Menezes and Vanstone, Guide to Elliptic Curve Cryptography (2004)',
  add: [`L = (Y2 - Y1)/(X2 - X1) ${alongLine('X2')}`],
  double: [`L = (3 X1^2 + a)/(2 Y1) ${alongLine('X1')}`],
}

const cohen =
  'Cohen, Miyaji and Ono, Efficient elliptic curve exponentiation using mixed coordinates (1998)'

const projective: Texts = {
  system: 'projective',
  source: cohen,
  add: [
    `X1Z2 = X1 Z2
     Y1Z2 = Y1 Z2
     u = Y2 Z1 - Y1Z2
     v = X2 Z1 - X1Z2
     Z1Z2 = Z1 Z2
     vv = v^2
     vvv = vv v
     R = vv X1Z2
     A = u^2 Z1Z2 - vvv - 2 R
     X3 = v A
     Y3 = u (R - A) - vvv Y1Z2
     Z3 = vvv Z1Z2`,
  ],
  double: byA(
    'Z1',
    `
     s = 2 Y1 Z1
     R = Y1 s
     B = 2 X1 R
     H = M^2 - 2 B
     X3 = H s
     Y3 = M (B - H) - 2 R^2
     Z3 = s^3`,
  ),
}

const jacobianTangent = `
  W = 2 Y1^2
  A = 2 X1 W
  Z3 = 2 Y1 Z1
  X3 = M^2 - 2 A
  Y3 = M (A - X3) - 2 W^2`

const [forMinusThree, forZero, forAny] = byA('ZZ', jacobianTangent) as [string, string, string]
const generalDouble = [`ZZ = Z1^2\n${forAny}`]
const jacobianDouble = [forMinusThree.replace('\n', '\nZZ = Z1^2\n'), forZero, ...generalDouble]

/** `A`, `C` and `Z` stand for X1·Z2², Y1·Z2³ and Z1·Z2. */
const jacobianChord = (A: string, C: string, Z: string) => `
  ZZ1 = Z1^2
  E = X2 ZZ1 - ${A}
  F = Y2 (ZZ1 Z1) - ${C}
  EE = E^2
  EEE = EE E
  V = EE ${A}
  X3 = F^2 - EEE - 2 V
  Y3 = F (V - X3) - ${C} EEE
  Z3 = ${Z} E`

const mixedAdd = `assume Z2 = 1 ${jacobianChord('X1', 'Y1', 'Z1')}`

const fullAdd = `
  ZZ2 = Z2^2
  A = X1 ZZ2
  C = Y1 (ZZ2 Z2)
  Z = Z1 Z2 ${jacobianChord('A', 'C', 'Z')}`

const jacobian = (add: string, double: string[]): Texts => ({
  system: 'jacobian',
  source: cohen,
  add: [add],
  double,
})

const modifiedJacobian: Texts = {
  system: 'modified-jacobian',
  source: cohen,
  add: [`${fullAdd}\nT3 = a Z3^4`],
  double: [
    `W = 2 Y1^2
     S = 2 X1 W
     U = 2 W^2
     M = 3 X1^2 + T1
     X3 = M^2 - 2 S
     Y3 = M (S - X3) - U
     Z3 = 2 Y1 Z1
     T3 = 2 U T1`,
  ],
}

const xyzz: Texts = {
  system: 'xyzz',
  source: 'Sutherland (2008), after Chudnovsky and Chudnovsky (1986)',
  add: [
    `assume ZZ2 = 1, ZZZ2 = 1
     E = X2 ZZ1 - X1
     F = Y2 ZZZ1 - Y1
     EE = E^2
     EEE = EE E
     V = EE X1
     X3 = F^2 - EEE - 2 V
     Y3 = F (V - X3) - Y1 EEE
     ZZ3 = ZZ1 EE
     ZZZ3 = ZZZ1 EEE`,
  ],
  double: byA(
    'ZZ1',
    `
     U = 2 Y1
     UU = U^2
     UUU = UU U
     A = X1 UU
     X3 = M^2 - 2 A
     Y3 = M (A - X3) - Y1 UUU
     ZZ3 = ZZ1 UU
     ZZZ3 = ZZZ1 UUU`,
  ),
}

/** The complete law for a = −3, for a = 0 and for any a, from XX, YY, ZZ and the cross sums. */
const completeLaw = (products: string, Z3: string) =>
  [
    [
      'assume a = -3',
      `U = 3 (b ZZ - XZ)
       V = 3 (XX - ZZ)
       W = 3 (b XZ - XX - 3 ZZ)`,
    ],
    [
      'assume a = 0',
      `U = 3 b ZZ
       V = 3 XX
       W = 3 b XZ`,
    ],
    [
      '',
      `aZZ = a ZZ
       U = a XZ + 3 b ZZ
       V = 3 XX + aZZ
       W = a (XX - aZZ) + 3 b XZ`,
    ],
  ].map(
    ([assumption, middle]) => `${assumption} ${products}
      ${middle}
      F = YY - U
      G = YY + U
      X3 = XY F - YZ W
      Y3 = F G + V W
      Z3 = ${Z3}`,
  )

const complete: Texts = {
  system: 'projective',
  source:
    'Renes, Costello and Batina, Complete addition formulas for prime order elliptic curves (2016)',
  add: completeLaw(
    `
     XX = X1 X2
     YY = Y1 Y2
     ZZ = Z1 Z2
     XY = (X1 + Y1)(X2 + Y2) - XX - YY
     XZ = (X1 + Z1)(X2 + Z2) - XX - ZZ
     YZ = (Y1 + Z1)(Y2 + Z2) - YY - ZZ`,
    'YZ G + XY V',
  ),
  double: [
    `assume a = 0
     YY = Y1^2
     U = 3 b Z1^2
     F = YY - 3 U
     E = 8 YY
     X3 = 2 X1 Y1 F
     Y3 = F (YY + U) + E U
     Z3 = E (Y1 Z1)`,
    ...completeLaw(
      `
       XX = X1^2
       YY = Y1^2
       ZZ = Z1^2
       XY = 2 X1 Y1
       XZ = 2 X1 Z1
       YZ = 2 Y1 Z1`,
      '4 YZ YY',
    ).filter((text) => !text.startsWith('assume a = 0')),
  ],
}

export const weierstrassTexts: Readonly<Record<string, Texts>> = {
  affine,
  projective,
  jacobian: jacobian(mixedAdd, jacobianDouble),
  'jacobian-full': jacobian(fullAdd, jacobianDouble),
  'jacobian-general': jacobian(mixedAdd, generalDouble),
  'jacobian-full-general': jacobian(fullAdd, generalDouble),
  'modified-jacobian': modifiedJacobian,
  xyzz,
  complete,
}

/** Formulas for y² + xy = x³ + ax² + b over GF(2^m). The point with x = 0 has order 2. */
import type { Texts } from './types.js'

const affine: Texts = {
  system: 'affine',
  source: 'Hankerson, Menezes and Vanstone, Guide to Elliptic Curve Cryptography (2004)',
  add: [
    `S = X1 + X2
     L = (Y1 + Y2)/S
     X3 = L^2 + L + S + a
     Y3 = L (X1 + X3) + X3 + Y1`,
  ],
  double: [
    `L = Y1/X1 + X1
     X3 = L^2 + L + a
     Y3 = L (X1 + X3) + X3 + Y1`,
  ],
}

const fourthRoot = `
  parameter c
  assume c^4 = b`

/** `A` and `C` stand for X1·Z2² and Y1·Z2³, and `ZZ3` for the square of `Z3`. */
const jacobianChord = (A: string, C: string, Z3: string, ZZ3: string) => `
  ZZ1 = Z1^2
  W = X2 ZZ1 + ${A}
  R = Y2 (ZZ1 Z1) + ${C}
  L = Z1 W
  LL = L^2
  U = (R X2 + L Y2) LL
  Z3 = ${Z3}
  T = R + Z3
  X3 = a ${ZZ3} + W^3 + T R
  Y3 = T X3 + U`

const jacobian = (add: string): Texts => ({
  system: 'jacobian',
  source: 'IEEE Std 1363-2000, as Keller and Marnane use it',
  add: [add],
  double: [
    `${fourthRoot}
     ZZ = Z1^2
     XX = X1^2
     YZ = Y1 Z1
     Z3 = X1 ZZ
     X3 = (X1 + c ZZ)^4
     Y3 = (YZ + XX + Z3) X3 + XX^2 Z3`,
  ],
})

const lopezDahab: Texts = {
  system: 'lopez-dahab',
  source:
    'López and Dahab (1998), with the addition of Al-Daoud, Mahmod, Rushdan and Kilicman (2002)',
  add: [
    `assume Z2 = 1
     A = Y2 Z1^2 + Y1
     B = X2 Z1 + X1
     C = B Z1
     Z3 = C^2
     X3 = (B^2 + A + a C) C + A^2
     Y3 = (A C + Z3)(X2 Z3 + X3) + (X2 + Y2) Z3^2`,
  ],
  double: [
    `XX = X1^2
     ZZ = Z1^2
     Z3 = XX ZZ
     t = b ZZ^2
     X3 = XX^2 + t
     Y3 = (Y1^2 + t + a Z3) X3 + t Z3`,
  ],
}

const lambda: Texts = {
  system: 'lambda',
  source:
    'Oliveira, López, Aranha and Rodríguez-Henríquez, Lambda coordinates for binary elliptic curves (2013)',
  add: [
    `A = L1 Z2 + L2 Z1
     U = X1 Z2
     V = X2 Z1
     B = (U + V)^2
     AV = A V
     C = A B Z2
     X3 = A U AV
     L3 = (AV + B)^2 + C (L1 + Z1)
     Z3 = C Z1`,
  ],
  double: [
    `LZ = L1 Z1
     ZZ = Z1^2
     T = L1^2 + LZ + a ZZ
     X3 = T^2
     Z3 = T ZZ
     L3 = (X1 Z1)^2 + X3 + T LZ + Z3`,
  ],
}

const ladderSource =
  'López and Dahab, Fast multiplication on elliptic curves over GF(2^m) without precomputation (1999)'

/** These two double the point numbered `from`, into the point numbered `to`. */
const affineXDouble = (from: number, to: number) => `
  XX = X${from}^2
  X${to} = XX + b/XX`

const xzDouble = (from: number, to: number) => `${fourthRoot}
  cZ = c Z${from}
  XZ = Z${from} X${from}
  X${to} = (X${from} + cZ)^4
  Z${to} = XZ^2`

const affineX: Texts = {
  system: 'affine-x',
  source: ladderSource,
  double: [affineXDouble(1, 3)],
  'ladder-step': [
    `t = X2/(X2 + X3)
     X5 = t + t^2 + X1 ${affineXDouble(2, 4)}`,
  ],
}

const lopezDahabX: Texts = {
  system: 'xz',
  source: ladderSource,
  double: [xzDouble(1, 3)],
  'ladder-step': [
    `assume Z1 = 1
     U = X2 Z3
     V = Z2 X3
     Z5 = (U + V)^2
     X5 = U V + X1 Z5 ${xzDouble(2, 4)}`,
  ],
}

/**
 * The final step of Antão, Chaves and Sousa. From the base point's x, kP = (X2 : Z2) and
 * (k + 1)P = (X3 : Z3), it gives the x of kP and u, the sum of the two points' y/x.
 */
export const collapsingStep = `
  U = X2 Z3
  V = x Z2
  w = 1/(U V)
  xR = x U X2 w
  u = (x (U + X3 Z2) + X2 X3)(V + X2) w
  x = xR`

export const binaryTexts: Readonly<Record<string, Texts>> = {
  affine,
  jacobian: jacobian(`assume Z2 = 1 ${jacobianChord('X1', 'Y1', 'L', 'LL')}`),
  'jacobian-full': jacobian(`
    ZZ2 = Z2^2
    A = X1 ZZ2
    C = Y1 (ZZ2 Z2) ${jacobianChord('A', 'C', 'L Z2', 'Z3^2')}`),
  'lopez-dahab': lopezDahab,
  lambda,
  'affine-x': affineX,
  'lopez-dahab-x': lopezDahabX,
  collapsed: lopezDahabX,
}

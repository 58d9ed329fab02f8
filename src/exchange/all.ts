import { b163 } from '../entries/b163.js'
import { b233 } from '../entries/b233.js'
import { b283 } from '../entries/b283.js'
import { k163 } from '../entries/k163.js'
import { k233 } from '../entries/k233.js'
import { k283 } from '../entries/k283.js'
import { p192 } from '../entries/p192.js'
import { p256 } from '../entries/p256.js'
import { p384 } from '../entries/p384.js'
import { p521 } from '../entries/p521.js'
import { secp256k1 } from '../entries/secp256k1.js'
import { x25519 } from '../entries/x25519.js'
import type { Curve } from './types.js'

/** Every exchange curve, for the command and the tests. Importing this bundles them all. */
export const allCurves: readonly Curve[] = [
  p256,
  p384,
  p521,
  secp256k1,
  x25519,
  p192,
  b163,
  k163,
  b233,
  k233,
  b283,
  k283,
]

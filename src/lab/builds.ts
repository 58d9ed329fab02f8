/** The two builds of each curve, by `labModuleId`. Importing this bundles them all. */

import b163 from '../generated/wasm/lab/b163.js'
import b163Counted from '../generated/wasm/lab/b163-counted.js'
import b233 from '../generated/wasm/lab/b233.js'
import b233Counted from '../generated/wasm/lab/b233-counted.js'
import b283 from '../generated/wasm/lab/b283.js'
import b283Counted from '../generated/wasm/lab/b283-counted.js'
import edwards192 from '../generated/wasm/lab/edwards192.js'
import edwards192Counted from '../generated/wasm/lab/edwards192-counted.js'
import edwards25519 from '../generated/wasm/lab/edwards25519.js'
import edwards25519Counted from '../generated/wasm/lab/edwards25519-counted.js'
import k163 from '../generated/wasm/lab/k163.js'
import k163Counted from '../generated/wasm/lab/k163-counted.js'
import k233 from '../generated/wasm/lab/k233.js'
import k233Counted from '../generated/wasm/lab/k233-counted.js'
import k283 from '../generated/wasm/lab/k283.js'
import k283Counted from '../generated/wasm/lab/k283-counted.js'
import p192 from '../generated/wasm/lab/p192.js'
import p192Counted from '../generated/wasm/lab/p192-counted.js'
import p256 from '../generated/wasm/lab/p256.js'
import p256Counted from '../generated/wasm/lab/p256-counted.js'
import p384 from '../generated/wasm/lab/p384.js'
import p384Counted from '../generated/wasm/lab/p384-counted.js'
import p521 from '../generated/wasm/lab/p521.js'
import p521Counted from '../generated/wasm/lab/p521-counted.js'
import secp256k1 from '../generated/wasm/lab/secp256k1.js'
import secp256k1Counted from '../generated/wasm/lab/secp256k1-counted.js'
import type { Builds } from './bench.js'

export const builds: Readonly<Record<string, Builds>> = {
  p192: { timed: p192, counted: p192Counted },
  p256: { timed: p256, counted: p256Counted },
  p384: { timed: p384, counted: p384Counted },
  p521: { timed: p521, counted: p521Counted },
  secp256k1: { timed: secp256k1, counted: secp256k1Counted },
  edwards192: { timed: edwards192, counted: edwards192Counted },
  edwards25519: { timed: edwards25519, counted: edwards25519Counted },
  b163: { timed: b163, counted: b163Counted },
  k163: { timed: k163, counted: k163Counted },
  b233: { timed: b233, counted: b233Counted },
  k233: { timed: k233, counted: k233Counted },
  b283: { timed: b283, counted: b283Counted },
  k283: { timed: k283, counted: k283Counted },
}

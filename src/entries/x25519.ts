import type { X25519Curve } from '../exchange/types.js'
import { x25519Curve } from '../exchange/x25519-curve.js'
import modules from '../generated/x25519.js'

/** X25519, as in RFC 7748. */
export const x25519: X25519Curve = /* @__PURE__ */ x25519Curve(modules)

/** `createECDH` on every curve that Node names. Using either export bundles them all. */
import { allCurves } from '../../generated/all-curves.js'
import type { Sec1Curve } from '../exchange/types.js'
import { type Ecdh, type EcdhClass, forCurves } from './node-ecdh.js'

const classOfAll = (): EcdhClass =>
  forCurves(allCurves.filter((curve): curve is Sec1Curve => 'convertPublicKey' in curve)).ECDH

export const ECDH: EcdhClass = /* @__PURE__ */ classOfAll()

/** As in `node:crypto`: `createECDH('prime256v1')`. */
export const createECDH = (curve: string): Ecdh => new ECDH(curve)

import { p751Parameters } from '../../catalog/sidh.js'
import counted from '../../generated/wasm/sidh/p751-counted.js'
import timed from '../../generated/wasm/sidh/p751-operations.js'
import { type SidhLab, sidhLab } from './lab.js'

/** Counts and single operations over p751. SIDH was broken in 2022 and protects nothing. */
export const p751Lab: SidhLab = /* @__PURE__ */ sidhLab(p751Parameters, timed, counted)

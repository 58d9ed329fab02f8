import { p503Parameters } from '../../catalog/sidh.js'
import counted from '../../generated/wasm/sidh/p503-counted.js'
import timed from '../../generated/wasm/sidh/p503-operations.js'
import { type SidhLab, sidhLab } from './lab.js'

/** Counts and single operations over p503. SIDH was broken in 2022 and protects nothing. */
export const p503Lab: SidhLab = /* @__PURE__ */ sidhLab(p503Parameters, timed, counted)

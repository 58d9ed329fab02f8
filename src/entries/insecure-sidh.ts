/**
 * SIDH was broken in 2022 and protects nothing: it is here to be measured. For real keys, use ML-KEM.
 * @module
 */
export type { SidhName, SidhOperationId, SidhRole, SidhStep } from '../catalog/sidh.js'
export type { FieldCounts } from '../study/recording.js'
export type { SidhLab, SidhOperation } from '../study/sidh/lab.js'
export { p503 } from '../study/sidh/p503.js'
export { p503Lab } from '../study/sidh/p503-lab.js'
export { p751 } from '../study/sidh/p751.js'
export { p751Lab } from '../study/sidh/p751-lab.js'
export type { Sidh, SidhParty } from '../study/sidh/types.js'

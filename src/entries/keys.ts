export { exportKey } from '../keys/export-key.js'
export { importKey } from '../keys/import-key.js'
export type {
  ImportOptions,
  Jwk,
  Key,
  KeyFormats,
  KeyInput,
  KeyToExport,
} from '../keys/types.js'

export { exportKey } from '../crypto/keys/export-key.js'
export { importKey } from '../crypto/keys/import-key.js'
export type {
  ImportOptions,
  Jwk,
  Key,
  KeyFormats,
  KeyInput,
  KeyToExport,
} from '../crypto/keys/types.js'

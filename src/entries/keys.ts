export { exportKey } from '../crypto/keys/export-key.js'
export { importKey } from '../crypto/keys/import-key.js'
export type {
  ImportOptions,
  Jwk,
  KemJwk,
  Key,
  KeyFormats,
  KeyInput,
  KeyToExport,
} from '../crypto/keys/types.js'

import { HDKey } from '@scure/bip32'
import { secretKey } from '../inputs.js'

export function prepare() {
  const watchOnly = HDKey.fromExtendedKey(HDKey.fromMasterSeed(secretKey).publicExtendedKey)
  return () => [...watchOnly.deriveChild(5).publicKey]
}

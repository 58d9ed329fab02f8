import { recoverMessageAddress } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { hexKey } from '../inputs.js'

export function prepare() {
  const account = privateKeyToAccount(hexKey)
  return async () => {
    const signature = await account.signMessage({ message: 'hello' })
    return [signature, await recoverMessageAddress({ message: 'hello', signature })]
  }
}

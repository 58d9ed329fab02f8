import { verifyMessage, Wallet } from 'ethers'
import { hexKey } from '../inputs.js'

export function prepare() {
  const wallet = new Wallet(hexKey)
  return () => {
    const signature = wallet.signMessageSync('hello')
    return [signature, verifyMessage('hello', signature)]
  }
}

import { p2tr, p2wpkh, Transaction } from '@scure/btc-signer'
import { pubECDSA, pubSchnorr } from '@scure/btc-signer/utils.js'
import { secretKey } from '../inputs.js'

/** One job signs a transaction with a SegWit input and a Taproot input. */
export function prepare() {
  const payments = [p2wpkh(pubECDSA(secretKey)), p2tr(pubSchnorr(secretKey))]
  return () => {
    const transaction = new Transaction()
    for (const [index, payment] of payments.entries()) {
      const witnessUtxo = { script: payment.script, amount: 5000n }
      transaction.addInput({ ...payment, txid: new Uint8Array(32).fill(1), index, witnessUtxo })
    }
    transaction.addOutput({ script: payments[0].script, amount: 9000n })
    transaction.sign(secretKey, undefined, new Uint8Array(32))
    transaction.finalize()
    return transaction.hex
  }
}

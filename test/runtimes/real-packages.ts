/** What dependents/packages.js must report, however the overlay is put under it. */
import { deepStrictEqual } from 'node:assert'
import { dependents } from './dependents.js'
import { once, run } from './programs.js'

/** The calls of WebAssembly in each job. One step of X-Wing takes four. */
const KERNEL_CALLS = {
  age: 8,
  atproto: 2,
  bip32: 0,
  btcSigner: 5,
  eciesjs: 12,
  ethers: 2,
  ndk: 1,
  nostr: 4,
  viem: 2,
}

export const column = (report, key) =>
  Object.fromEntries(Object.keys(report).map((name) => [name, report[name][key]]))

/** The results with plain noble. */
export const unaidedResults = once(async () => {
  const { root } = await dependents()
  const report = JSON.parse(await run(process.execPath, ['packages.js'], { cwd: root }))
  deepStrictEqual(new Set(Object.values(column(report, 'calls'))), new Set([0]))
  const results = column(report, 'result')
  const { age, atproto, eciesjs, ndk, nostr } = results
  deepStrictEqual([age, eciesjs, nostr, ndk, atproto[1]], ['hello', 'hello', 'hello', true, true])
  return results
})

export async function assertOnKernels(report, exceptions = {}) {
  deepStrictEqual(column(report, 'result'), await unaidedResults())
  deepStrictEqual(column(report, 'calls'), { ...KERNEL_CALLS, ...exceptions })
}

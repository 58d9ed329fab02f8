import { exchange } from './exchange.js'
import { pooled } from './pooled.js'

// A page and a process both report by the console.
const workerUrl = new URLSearchParams(globalThis.location?.search).get('workerUrl') ?? undefined
const report = { exchange: exchange(), hasSubtle: Boolean(crypto.subtle) }
pooled(workerUrl).then((pool) => console.log(JSON.stringify({ ...report, pool })))

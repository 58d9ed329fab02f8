/** The tables of docs/performance.md and of the README, exactly as they stand there. */
import { ratio } from '../../src/measure/report/compare.js'
import { formatMargin, formatNumber } from '../../src/measure/report/figures.js'
import type { Report } from '../../src/measure/report/report.js'
import { engineOf, markdown, overOurs, secondsOf, timeCell } from './tables.js'

/** By section: the operations, each with the peers that are shown below it. */
const sections: Record<string, Record<string, readonly string[]>> = {
  Exchanges: {
    'P-256 derive': ['WebCrypto', 'noble', 'OpenSSL'],
    'P-256 batch of 512': [],
    'P-256 pool of two': [],
    'P-256 derive, prepared': ['WebCrypto'],
    'P-256 keygen': ['WebCrypto'],
    'P-384 derive': ['WebCrypto', 'noble', 'OpenSSL'],
    'P-521 derive': ['WebCrypto'],
    'X25519 derive': ['WebCrypto', 'noble', 'libsodium', 'OpenSSL'],
    'X448 derive': ['noble', 'OpenSSL'],
    'secp256k1 derive': ['noble', 'libsecp256k1'],
    'secp256k1 batch of 512': [],
    'BIP-352 scan': ['noble', 'libsecp256k1'],
    'brainpoolP256r1 derive': ['noble'],
    'K-233 derive': ['node:crypto'],
  },
  'Post-quantum': {
    'ML-KEM-768 exchange': ['WebCrypto', 'noble', 'OpenSSL'],
    'MLKEM768-X25519 exchange': ['WebCrypto', 'noble'],
    'SIDH p503 four steps': [],
    'SIDH p751 four steps': [],
  },
  Signatures: {
    'Schnorr sign': ['noble', 'libsecp256k1'],
    'Schnorr verify': ['noble', 'libsecp256k1'],
    'Schnorr verifyMany of 500': [],
    'Schnorr findInvalid of 500, all bad': [],
    'ECDSA sign': ['libsecp256k1'],
    'ECDSA verify, compressed key': ['tiny-secp256k1', 'libsecp256k1'],
  },
}

const nativePeers = ['OpenSSL', 'libsecp256k1']

/** The README's rows. Peers that have no batches are timed on the single call that comes last. */
const headlines: readonly (readonly [label: string, ours: string, theirs?: string])[] = [
  ['secp256k1 secret, in a batch', 'secp256k1 batch of 512', 'secp256k1 derive'],
  ['Schnorr verification', 'Schnorr verify'],
  ['ML-KEM-768 exchange', 'ML-KEM-768 exchange'],
  ['P-384 secret', 'P-384 derive'],
  ['X25519 secret', 'X25519 derive'],
  ['P-256 secret', 'P-256 derive'],
]

function ratioCell(report: Report, id: string): string {
  const times = overOurs(report, id)
  return times ? `${formatNumber(times.mean)}× ${formatMargin(times)}` : '–'
}

function sectionTable(operations: Record<string, readonly string[]>, reports: readonly Report[]) {
  const rows = Object.entries(operations).flatMap(([operation, peers]) => [
    [`**${operation}**`, ...reports.map((report) => timeCell(report, `${operation}: curvewatt`))],
    ...peers.map((who) => [
      nativePeers.includes(who) ? `${who}, native` : who,
      ...reports.map((report) => ratioCell(report, `${operation}: ${who}`)),
    ]),
  ])
  return markdown([['Operation', ...reports.map(engineOf)], ...rows])
}

function headlineTable(report: Report): string {
  const rows = headlines.map(([label, operation, theirs = operation]) => {
    const ours = `${operation}: curvewatt`
    const cell = (peers: readonly string[]) => {
      const id = peers.map((who) => `${theirs}: ${who}`).find((id) => secondsOf(report, id))
      const times = id && ratio(report, id, ours)
      return times ? `${times.mean.toFixed(times.mean < 9.95 ? 1 : 0)}×` : '–'
    }
    const micros = Math.round(1e6 * (secondsOf(report, ours)?.mean ?? Number.NaN))
    return [label, `${micros} µs`, ...[['WebCrypto'], ['noble'], nativePeers].map(cell)]
  })
  return markdown([['One operation', 'curvewatt', 'WebCrypto', 'noble', 'Native C'], ...rows])
}

/** Each table under a line that says where it goes. The reports must be of whole runs. */
export function manualTables(reports: readonly Report[]): string[] {
  const chromium = reports.find(({ machine }) => machine.browser === 'chromium')
  return [
    ...Object.entries(sections).map(
      ([title, operations]) =>
        `docs/performance.md, ${title}:\n\n${sectionTable(operations, reports)}`,
    ),
    ...(chromium ? [`README.md:\n\n${headlineTable(chromium)}`] : []),
  ]
}

/** Builds and loads a Node addon over each native peer that is installed. */
import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, rmSync } from 'node:fs'
import { constants } from 'node:os'
import { delimiter, join, resolve } from 'node:path'
import { cache, nativePrefix } from '../folders.js'

/** What pkg-config calls each, with the first version that has all that the races use. */
const peers = {
  libsecp256k1: { library: 'libsecp256k1', least: '0.2' },
  OpenSSL: { library: 'libcrypto', least: '3.5' },
}

type Peer = keyof typeof peers

const addonOf = (peer: string) => join(cache, `${peer}.node`)

function pkgConfig(...args: string[]): string | undefined {
  const folders = [join(nativePrefix, 'lib/pkgconfig'), process.env.PKG_CONFIG_PATH ?? '']
  const env = { ...process.env, PKG_CONFIG_PATH: folders.join(delimiter) }
  const { status, stdout } = spawnSync('pkg-config', args, { env, encoding: 'utf8' })
  return status === 0 ? stdout.trim() : undefined
}

/** The peer's version, or why it is absent. */
function buildAddon(peer: Peer): string {
  const { library, least } = peers[peer]
  rmSync(addonOf(peer), { force: true })
  const version = pkgConfig('--modversion', `${library} >= ${least}`)
  if (!version) return `absent (pkg-config finds no ${library} of ${least} or later)`
  const nodeHeaders = resolve(process.execPath, '../../include/node')
  if (!existsSync(nodeHeaders)) return `absent (Node's headers are not in ${nodeHeaders})`
  if (spawnSync('cc', ['--version']).status !== 0) return 'absent (there is no C compiler, cc)'
  const [headers, libraries] = ['includedir', 'libdir'].map((name) =>
    pkgConfig(`--variable=${name}`, library),
  )
  const source = resolve('scripts/bench-peers/native', `${peer.toLowerCase()}.c`)
  execFileSync('cc', [
    ...['-O2', '-shared', '-fPIC', source, '-o', addonOf(peer)],
    // Node's folder comes last, since it holds the headers of Node's own OpenSSL too.
    ...[`-I${headers}`, '-idirafter', nodeHeaders],
    ...[`-L${libraries}`, `-Wl,-rpath,${libraries}`, library.replace(/^lib/, '-l')],
    ...(process.platform === 'darwin' ? ['-undefined', 'dynamic_lookup'] : []),
  ])
  return version
}

/** By peer, its version or why it is absent. */
export function buildAddons(): Record<string, string> {
  mkdirSync(cache, { recursive: true })
  return Object.fromEntries(Object.keys(peers).map((peer) => [peer, buildAddon(peer as Peer)]))
}

/** Its functions are described in its C file. Undefined for a peer that is absent. */
export function loadAddon<Name extends string>(
  peer: Peer,
): Record<Name, (...arrays: Uint8Array[]) => boolean> | undefined {
  if (!existsSync(addonOf(peer))) return undefined
  const module = { exports: {} as Record<Name, () => boolean> }
  // Node exports the names of its own OpenSSL, which would otherwise take the addon's calls.
  const { RTLD_NOW, RTLD_DEEPBIND = 0 } = constants.dlopen
  process.dlopen(module, addonOf(peer), RTLD_NOW | RTLD_DEEPBIND)
  return module.exports
}

/** The array that a call has just filled, so that a failure is never timed as a result. */
export function filled(out: Uint8Array, succeeded: boolean): Uint8Array<ArrayBuffer> {
  if (!succeeded) throw new Error('The native library refused a valid input.')
  return out as Uint8Array<ArrayBuffer>
}

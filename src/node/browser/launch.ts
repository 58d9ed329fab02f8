/** Starts Chromium, Firefox or WebKit on one page: unseen, with a fresh profile, leaving nothing. */

import { execFile } from 'node:child_process'
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { codedError } from '../../errors.js'
import { startGroup } from '../process-group.js'
import {
  type BrowserName,
  findBrowser,
  findProgram,
  installations,
  profilesFolder,
} from './find.js'
import { freePort, openByDriver } from './webdriver.js'

export interface RunningBrowser {
  /** Aborts, with the error to show, if the browser ends before it is closed. */
  readonly lost: AbortSignal
  /** Its name and version, such as `Firefox 140.0`. The page supplies `userAgent`. */
  describe(userAgent: string): Promise<string>
  /** Ends all of its processes and removes its profile. */
  close(): Promise<void>
}

/** The end of the browser's own messages is kept, since it often says why it could not start. */
const keptLogLength = 600

// Updates and telemetry would be measured with the tasks, so neither browser looks up any name.
const chromiumFlags = [
  ...['--headless', '--disable-gpu', '--no-first-run', '--no-default-browser-check'],
  ...['--disable-background-networking', '--disable-component-update', '--disable-sync'],
  ...['--disable-quic', '--no-proxy-server', '--disable-extensions'],
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  ...['--password-store=basic', '--use-mock-keychain'],
  // This keeps a headless Chromium running, and opens no port to other users.
  '--remote-debugging-pipe',
]

const firefoxPreferences = {
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'app.normandy.enabled': false,
  'browser.shell.checkDefaultBrowser': false,
  'browser.startup.homepage_override.mstone': 'ignore',
  'datareporting.policy.dataSubmissionEnabled': false,
  'toolkit.telemetry.enabled': false,
  'dom.max_script_run_time': 0,
}

function chromiumArguments(profile: string, url: string): string[] {
  // Chromium refuses to start as root with its sandbox.
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : []
  return [...chromiumFlags, ...asRoot, `--user-data-dir=${profile}`, url]
}

function firefoxArguments(profile: string, url: string): string[] {
  const lines = Object.entries(firefoxPreferences).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  )
  writeFileSync(join(profile, 'user.js'), lines.join(''))
  // On Windows the program is a launcher, which would otherwise exit at once.
  const staying = process.platform === 'win32' ? ['--wait-for-browser'] : []
  return ['--headless', '--no-remote', ...staying, '--profile', profile, url]
}

/**
 * Other users of the machine can read a program's arguments, and the address is what admits its
 * visitor. So the browser is given a file in its private profile, which leads there.
 */
function writeStartPage(profile: string, url: string): string {
  const path = join(profile, 'start.html')
  writeFileSync(path, `<script>location.replace(${JSON.stringify(url)})</script>`, { mode: 0o600 })
  return pathToFileURL(path).href
}

const argumentsOf: Readonly<Record<BrowserName, (profile: string, url: string) => string[]>> = {
  chromium: chromiumArguments,
  firefox: firefoxArguments,
  webkit: (_profile, url) => [url],
}

/** WebKit's user agent has not changed with its version for years. */
async function miniBrowserVersion(command: string[], profile: string): Promise<string | undefined> {
  const [program = '', ...args] = [...command, '--version']
  const { stdout } = await promisify(execFile)(program, args, { env: environmentFor(profile) })
  return /\d+(\.\d+)+/.exec(stdout)?.[0]
}

/** What goes before WebKit's program. On Linux it needs a display, and a virtual one is unseen. */
function displayWrapper(): string[] {
  if (process.platform !== 'linux') return []
  const wrapper = findProgram(['xvfb-run'])
  if (wrapper) return [wrapper, '--auto-servernum']
  if (process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return []
  throw codedError('browser-missing', 'WebKit needs a display. Install xvfb and xauth.')
}

/** Caches, crash reports and temporary files go into the profile, and are removed with it. */
function environmentFor(profile: string): NodeJS.ProcessEnv {
  const folders = ['TMPDIR', 'TMP', 'TEMP', 'XDG_CACHE_HOME', 'XDG_CONFIG_HOME', 'XDG_DATA_HOME']
  return {
    ...process.env,
    ...Object.fromEntries(folders.map((variable) => [variable, profile])),
    MOZ_CRASHREPORTER_DISABLE: '1',
    no_proxy: '127.0.0.1',
  }
}

/** Resolves once the program is started, which is before the page has loaded. */
export async function launchBrowser(name: BrowserName, url: string): Promise<RunningBrowser> {
  const { title } = installations[name]
  const program = findBrowser(name)
  const start = name === 'webkit' ? [...displayWrapper(), program] : [program]
  const isDriver = name === 'webkit' && basename(program) !== 'MiniBrowser'
  const driverPort = isDriver ? await freePort() : undefined
  const folder = profilesFolder(program)
  // A Snap that has never run has no folder yet.
  mkdirSync(folder, { recursive: true })
  const profile = mkdtempSync(join(folder, 'curvewatt-'))
  const [command = program, ...args] = driverPort
    ? [...start, `--port=${driverPort}`]
    : [...start, ...argumentsOf[name](profile, writeStartPage(profile, url))]
  const group = startGroup(
    command,
    args,
    // Chromium's debugging pipe is descriptors 3 and 4.
    { env: environmentFor(profile), stdio: ['ignore', 'pipe', 'pipe', 'pipe', 'pipe'] },
    profile,
  )
  let log = ''
  for (const stream of [group.leader.stdout, group.leader.stderr]) {
    stream?.setEncoding('utf8').on('data', (text: string) => {
      log = (log + text).slice(-keptLogLength)
    })
  }

  const lost = new AbortController()
  function lose(what: string): undefined {
    const lastWords = log.trim() ? ` Its last messages:\n${log.trim()}` : ''
    lost.abort(codedError('browser-crashed', `${title} ${what}.${lastWords}`))
  }
  group.ended.then(lose)
  const driven =
    driverPort &&
    openByDriver(driverPort, url, lost.signal).catch(({ message }: Error) =>
      lose(
        `could not open the page: ${message.replace(/\.$/, '')}. Safari needs \`safaridriver --enable\` once`,
      ),
    )

  return {
    lost: lost.signal,
    async describe(userAgent) {
      const version =
        name === 'webkit'
          ? await (driven || miniBrowserVersion(start, profile))
          : /(?:Chrome|Firefox)\/(\d+)/.exec(userAgent)?.[1]
      return version ? `${title} ${version}` : title
    },
    async close() {
      await group.stop()
      // Its helper processes may go on writing there for a moment.
      await rm(profile, { recursive: true, force: true, maxRetries: 10 })
    },
  }
}

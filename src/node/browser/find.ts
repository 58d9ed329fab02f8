/** Finds an installed browser. */

import { accessSync, constants, readFileSync, realpathSync, statSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { basename, delimiter, join } from 'node:path'
import { codedError } from '../../errors.js'

export const browserNames = ['chromium', 'firefox', 'webkit'] as const

export type BrowserName = (typeof browserNames)[number]

interface Installation {
  readonly title: string
  /** The environment variable that overrides the search. */
  readonly variable: string
  /** Names on PATH, or paths. */
  readonly programs: readonly string[]
  /** Paths below a folder of applications, on macOS and on Windows. */
  readonly applications: readonly string[]
  readonly remedy: string
}

const webkitRemedies: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Install Safari and run `safaridriver --enable` once',
  win32: 'Windows has none: use another browser',
}

export const installations: Readonly<Record<BrowserName, Installation>> = {
  chromium: {
    title: 'Chromium',
    variable: 'CHROMIUM',
    programs: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'],
    applications: [
      'Chromium.app/Contents/MacOS/Chromium',
      'Google Chrome.app/Contents/MacOS/Google Chrome',
      'Chromium/Application/chrome.exe',
      'Google/Chrome/Application/chrome.exe',
      'Microsoft/Edge/Application/msedge.exe',
    ],
    remedy: 'Install Chromium or Chrome',
  },
  firefox: {
    title: 'Firefox',
    variable: 'FIREFOX',
    programs: ['firefox-esr', 'firefox'],
    applications: ['Firefox.app/Contents/MacOS/firefox', 'Mozilla Firefox/firefox.exe'],
    remedy: 'Install Firefox',
  },
  webkit: {
    title: 'WebKit',
    variable: 'WEBKIT_DRIVER',
    // WebKitGTK's own driver is not used: any user of the machine could give it a program to run.
    programs: [
      ...['lib/x86_64-linux-gnu', 'lib/aarch64-linux-gnu', 'libexec', 'lib'].flatMap((folder) =>
        ['webkit2gtk-4.1', 'webkitgtk-6.0', 'webkit2gtk-4.0'].map(
          (release) => `/usr/${folder}/${release}/MiniBrowser`,
        ),
      ),
      'safaridriver',
    ],
    applications: [],
    remedy:
      webkitRemedies[process.platform] ??
      "Install WebKitGTK's MiniBrowser (on Debian and Ubuntu: libwebkit2gtk-4.1-0, xvfb and xauth)",
  },
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return statSync(path).isFile()
  } catch {
    return false
  }
}

/** The first of these that can be run. A bare name is looked for on PATH. */
export function findProgram(programs: readonly string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean)
  return programs
    .map((name) => (process.platform === 'win32' ? name.replace(/(\.exe)?$/i, '.exe') : name))
    .flatMap((name) => (/[\\/]/.test(name) ? name : folders.map((folder) => join(folder, name))))
    .find(isProgram)
}

/** Where macOS and Windows install applications, for all users or for one. */
function applicationFolders(): string[] {
  if (process.platform === 'darwin') return ['/Applications', join(homedir(), 'Applications')]
  if (process.platform !== 'win32') return []
  const variables = ['ProgramFiles', 'ProgramFiles(x86)', 'LOCALAPPDATA']
  return variables.flatMap((variable) => process.env[variable] ?? [])
}

export function findBrowser(name: BrowserName): string {
  const { title, variable, programs, applications, remedy } = installations[name]
  const named = process.env[variable]
  const installed = applications.flatMap((path) =>
    applicationFolders().map((folder) => join(folder, path)),
  )
  const program = findProgram(named ? [named] : [...programs, ...installed])
  if (program) return program
  throw codedError(
    'browser-missing',
    named
      ? `${title} was not found: ${variable} is set to ${named}, which is not a program.`
      : `${title} was not found. ${remedy}, or set ${variable} to the program's path.`,
  )
}

/** No script that only starts another program is longer. */
const longestScript = 2 ** 16

/** The Snap that a program starts, if any: it is a link to `snap`, or Ubuntu's script around one. */
function snapOf(program: string): string | undefined {
  if (basename(realpathSync(program)) === 'snap') return basename(program)
  if (statSync(program).size > longestScript) return undefined
  return /^\s*exec \/snap\/bin\/([\w-]+)/m.exec(readFileSync(program, 'latin1'))?.[1]
}

/** Where a browser's profile can go. A Snap has a /tmp of its own, and does not see the system's. */
export function profilesFolder(program: string): string {
  const snap = snapOf(program)
  return snap ? join(homedir(), 'snap', snap, 'common') : tmpdir()
}

/** Finds an installed browser. */

import { accessSync, constants, statSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { codedError } from '../../errors.js'

export const browserNames = ['chromium', 'firefox', 'webkit'] as const

export type BrowserName = (typeof browserNames)[number]

interface Installation {
  readonly title: string
  /** The environment variable that overrides the search. */
  readonly variable: string
  /** Names on PATH, then the usual places on macOS and Windows. */
  readonly programs: readonly string[]
  readonly remedy: string
}

export const installations: Readonly<Record<BrowserName, Installation>> = {
  chromium: {
    title: 'Chromium',
    variable: 'CHROMIUM',
    programs: [
      ...['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'],
      '/Applications/Chromium.app/Contents/MacOS/Chromium',
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
      'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
    ],
    remedy: 'Install Chromium or Chrome',
  },
  firefox: {
    title: 'Firefox',
    variable: 'FIREFOX',
    programs: [
      ...['firefox-esr', 'firefox'],
      '/Applications/Firefox.app/Contents/MacOS/firefox',
      'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
    ],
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
    remedy:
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
    .flatMap((name) => (/[\\/]/.test(name) ? name : folders.map((folder) => join(folder, name))))
    .find(isProgram)
}

export function findBrowser(name: BrowserName): string {
  const { title, variable, programs, remedy } = installations[name]
  const named = process.env[variable]
  const program = findProgram(named ? [named] : programs)
  if (program) return program
  throw codedError(
    'browser-missing',
    named
      ? `${title} was not found: ${variable} is set to ${named}, which is not a program.`
      : `${title} was not found. ${remedy}, or set ${variable} to the program's path.`,
  )
}

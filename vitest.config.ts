import { readdirSync, readFileSync } from 'node:fs'
import { playwright } from '@vitest/browser-playwright'
import { defineConfig } from 'vitest/config'
import { programPath } from './test/support/optional.js'

// Node parses these certificates at every start, which can take longer than the rest of it. The
// tests start hundreds of processes, and make no TLS connection.
delete process.env.NODE_EXTRA_CA_CERTS

const executablePath = programPath('chromium', 'chromium-browser', 'google-chrome')
const timeouts = { testTimeout: 180_000, hookTimeout: 180_000 }

const nodeFiles = readdirSync(new URL('test', import.meta.url), { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && !['browser', 'runtimes'].includes(entry.name))
  .flatMap(({ name }) =>
    readdirSync(new URL(`test/${name}`, import.meta.url), { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.test.ts'))
      .map((file) => `test/${name}/${file.replaceAll('\\', '/')}`),
  )

/** A file that names one of these gets a process of its own. */
const needsOwnProcess = [
  // It changes what the whole process shares: globals, prototypes, timers or the engine's flags.
  /vi\s*\.(stub|spyOn|useFakeTimers|mock|doMock)|support\/memories|enableRelaxedSimd|node:v8/,
  // It ends calls by force, which may leave a library halfway through a change.
  /support\/interruptions/,
  // It keeps pace with a real clock, which collecting another file's garbage would upset.
  /livePowercap|\bmeasure\(/,
]

const loners = nodeFiles.filter((file) => {
  const source = readFileSync(new URL(file, import.meta.url), 'utf8')
  return file.startsWith('test/demo/') || needsOwnProcess.some((sign) => sign.test(source))
})

const isolated = { test: { name: 'node-isolated', include: loners, ...timeouts } }

/** The other files take turns in a few processes, which saves starting and warming one for each. */
const shared = {
  test: {
    name: 'node-shared',
    include: ['test/**/*.test.ts'],
    exclude: ['test/browser/**', '**/node_modules/**', ...loners],
    isolate: false,
    setupFiles: 'test/support/fresh-modules.ts',
    ...timeouts,
  },
}

const chromium = {
  optimizeDeps: { include: ['@noble/curves/secp256k1.js'] },
  test: {
    name: 'browser',
    include: ['test/browser/*.test.ts'],
    ...timeouts,
    browser: {
      enabled: true,
      headless: true,
      screenshotFailures: false,
      provider: playwright({ launchOptions: { executablePath } }),
      instances: [{ browser: 'chromium' as const }],
    },
  },
}

export default defineConfig({
  test: {
    maxWorkers: '100%',
    globalSetup: 'test/support/programs.ts',
    projects: [isolated, shared, ...(executablePath ? [chromium] : [])],
  },
})

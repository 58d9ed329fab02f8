import { playwright } from '@vitest/browser-playwright'
import { defineConfig } from 'vitest/config'
import { programPath } from './test/support/optional.js'

// Node parses these certificates at every start, which can take longer than the rest of it. The
// tests start hundreds of processes, and make no TLS connection.
delete process.env.NODE_EXTRA_CA_CERTS

const executablePath = programPath('chromium', 'chromium-browser', 'google-chrome')
const timeouts = { testTimeout: 180_000, hookTimeout: 180_000 }

/**
 * These get a process each. Name a file so if it changes what the whole process shares (globals,
 * timers, the engine's flags), ends calls by force, or keeps pace with a real clock.
 */
const loners = ['test/**/*.isolated.test.ts', 'test/demo/**/*.test.ts']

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

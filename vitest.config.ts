import { playwright } from '@vitest/browser-playwright'
import { defineConfig } from 'vitest/config'
import { programPath } from './test/support/optional.js'

// Node parses these certificates at every start, which can take longer than the rest of it. The
// tests start hundreds of processes, and make no TLS connection.
delete process.env.NODE_EXTRA_CA_CERTS

const executablePath = programPath('chromium', 'chromium-browser', 'google-chrome')
const timeouts = { testTimeout: 180_000, hookTimeout: 180_000 }

const node = {
  test: {
    name: 'node',
    include: ['test/**/*.test.ts'],
    exclude: ['test/browser/**', '**/node_modules/**'],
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
    projects: executablePath ? [node, chromium] : [node],
  },
})

/** A Next.js application, built for production: a client page, a Node route and a local edge route. */
import { spawn } from 'node:child_process'
import { once as emitted } from 'node:events'
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { assertExchange, fromTarball } from '../application.js'
import { chromium, reportOf } from '../browsers.js'
import type { Checks } from '../check.js'
import { run, tool, toolsFolder } from '../programs.js'

const route = (runtime) => `import { exchange } from '../../exchange.js'
  export const runtime = '${runtime}'
  export const dynamic = 'force-dynamic'
  export const GET = () => Response.json({ exchange: exchange() })`

const files = {
  'package.json': '{ "private": true, "type": "module" }',
  'next.config.js': `export default { turbopack: { root: ${JSON.stringify(toolsFolder)} } }`,
  'app/layout.js': 'export default ({ children }) => <html><body>{children}</body></html>',
  'app/page.js': `'use client'
    import { useEffect } from 'react'
    import { exchange } from '../exchange.js'
    export default function Page() {
      useEffect(() => console.log(JSON.stringify({ exchange: exchange() })), [])
      return null
    }`,
  'app/node/route.js': route('nodejs'),
  'app/edge/route.js': route('edge'),
}

const env = { NEXT_TELEMETRY_DISABLED: '1', NO_COLOR: '1' }

/** Next's bundler follows no link out of its root, so the application lies beside its packages. */
async function buildApplication(cwd) {
  rmSync(cwd, { recursive: true, force: true })
  const installed = await fromTarball()
  cpSync(join(toolsFolder, 'app'), cwd, {
    recursive: true,
    filter: (path) => !/\.[cm]?ts$/.test(path),
  })
  for (const path of ['node_modules/curvewatt', 'pairs.js']) {
    cpSync(join(installed, path), join(cwd, path), { recursive: true })
  }
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true })
    writeFileSync(join(cwd, path), text)
  }
  await run(tool('next'), ['build'], { cwd, env })
}

async function addressOf(server) {
  let output = ''
  for await (const text of server.stdout.iterator({ destroyOnReturn: false })) {
    output += text
    if (output.includes('Ready')) return /http:\/\/127\.0\.0\.1:\d+/.exec(output)[0]
  }
  throw new Error(`Next.js did not start:\n${output}`)
}

export const checks: Checks = {
  async 'Next.js: a client page, a Node route and a local edge route'() {
    const cwd = join(toolsFolder, '.cache/next')
    await buildApplication(cwd)
    const server = spawn(tool('next'), ['start', '--hostname', '127.0.0.1', '--port', '0'], {
      cwd,
      env: { ...process.env, ...env },
      stdio: ['ignore', 'pipe', 'inherit'],
    })
    const exited = emitted(server, 'exit')
    try {
      const address = await addressOf(server)
      assertExchange(await reportOf(chromium, address))
      for (const path of ['node', 'edge']) {
        assertExchange(await (await fetch(`${address}/${path}`)).json())
      }
    } finally {
      server.kill('SIGKILL')
      await exited
      rmSync(cwd, { recursive: true })
    }
  },
}

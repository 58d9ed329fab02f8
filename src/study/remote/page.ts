/** The script of the page that `--browser` opens. The build makes it dist/esm/_bench-page.js. */

import { knownWorkloads } from '../workloads/registry.js'
import { taskHost } from './task-host.js'

const reply = taskHost(knownWorkloads())

// The stream stays open for as long as the page lives, which is how the command sees a crash.
new EventSource('/requests').onmessage = async ({ data }) => {
  const body = JSON.stringify(await reply(JSON.parse(data)))
  await fetch('/reply', { method: 'POST', body })
}

/** An application that has the packed package beside packages that it is to speed up. */
import { cpSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { fromTarball } from './application.js'
import { writeDependents } from './dependents-files.js'
import { once, toolsFolder } from './programs.js'

export const dependents = once(async () => {
  const root = join(toolsFolder, '.cache/dependents')
  writeDependents(root)
  const installed = 'node_modules/curvewatt'
  cpSync(join(await fromTarball(), installed), join(root, installed), { recursive: true })
  return { root, load: createRequire(join(root, 'application.js')) }
})

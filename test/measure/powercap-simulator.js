// Advances a powercap tree at known wattages, until its standard input closes.
// Arguments: the tree's folder, and JSON for [{ id, watts, rangeJoules, startJoules }].
import { renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const [root, json] = process.argv.slice(2)
const zones = JSON.parse(json)
const began = performance.now()

function advance() {
  const seconds = (performance.now() - began) / 1000
  for (const { id, watts, rangeJoules, startJoules } of zones) {
    const microjoules = Math.round(((startJoules + watts * seconds) % rangeJoules) * 1e6)
    try {
      writeFileSync(join(root, id, 'next'), `${microjoules}\n`)
      renameSync(join(root, id, 'next'), join(root, id, 'energy_uj'))
    } catch (error) {
      // A test may take a zone away.
      if (error.code !== 'ENOENT') throw error
    }
  }
}

setInterval(advance, 1)
process.stdin.on('end', () => process.exit()).resume()
advance()
console.log('running')

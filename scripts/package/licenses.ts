/** States the licences of the libraries that are bundled into dist. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Plugin } from 'rolldown'

function licenseText(folder: string, identifier: string): string {
  const files = readdirSync(folder).filter((file) => /^(licen[sc]e|notice)/i.test(file))
  return (
    files.map((file) => readFileSync(join(folder, file), 'utf8').trim()).join('\n\n') || identifier
  )
}

/** `plugin` notes the packages of every build that it is given to, and `write` lists them all. */
export function licenseCollector(): { plugin: Plugin; write(path: string): void } {
  const folders = new Set<string>()
  const plugin: Plugin = {
    name: 'licenses',
    generateBundle(_, bundle) {
      const ids = Object.values(bundle).flatMap((file) =>
        'moduleIds' in file ? file.moduleIds : [],
      )
      for (const id of ids) {
        const folder = /^[^\0]*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0]
        if (folder) folders.add(folder)
      }
    },
  }
  // Over a hundred packages share one text, so each text stands once.
  function write(path: string): void {
    const packages = new Map<string, string[]>()
    for (const folder of [...folders].sort()) {
      const { name, version, license } = JSON.parse(
        readFileSync(join(folder, 'package.json'), 'utf8'),
      )
      const text = licenseText(folder, license)
      packages.set(text, [...(packages.get(text) ?? []), `${name} ${version} (${license})`])
    }
    const sections = [...packages].map(([text, names]) => `${names.join('\n')}\n\n${text}\n`)
    writeFileSync(path, sections.join(`\n${'='.repeat(80)}\n\n`))
  }
  return { plugin, write }
}

/** The manual ships in the package, so its links must lead to files that ship too. */
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'

const root = new URL('../../', import.meta.url)
const markdownIn = (folder) =>
  readdirSync(new URL(folder, root))
    .filter((name) => name.endsWith('.md'))
    .map((name) => new URL(folder + name, root))
const pages = [...markdownIn('./'), ...markdownIn('docs/')]

const pathOf = (url) => url.pathname.slice(root.pathname.length)
const isShipped = (url) => /^(docs\/[^/]+|\w+\.md|LICENSE)$/.test(pathOf(url))
const proseOf = (page) => readFileSync(page, 'utf8').replace(/^```.*?^```/gms, '')

/** As GitHub names them: in lower case, without punctuation, and with hyphens for spaces. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  )

const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\(([^)\s]+)\)/g)]
    .map(([, target]) => new URL(target, page))
    .filter(({ protocol }) => protocol === 'file:')

const resolves = (link) =>
  isShipped(link) &&
  existsSync(link) &&
  (!link.hash || anchorsOf(link).includes(decodeURIComponent(link.hash.slice(1))))

test('every relative link and anchor resolves', () => {
  const broken = pages.flatMap((page) =>
    linksOf(page)
      .filter((link) => !resolves(link))
      .map((link) => `${pathOf(page)} links to ${pathOf(link)}${link.hash}`),
  )
  expect(broken).toEqual([])
})

test('the README links to every other page', () => {
  const linked = linksOf(new URL('README.md', root)).map(pathOf)
  expect(pages.map(pathOf).filter((path) => !linked.includes(path))).toEqual(['README.md'])
})

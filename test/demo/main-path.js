/** Takes the main path from inside the page, for browsers that nothing here can drive. */

async function until(find) {
  for (const began = Date.now(); Date.now() - began < 60_000; ) {
    const found = find()
    if (found) return found
    await new Promise((resolve) => setTimeout(resolve, 50))
  }
  throw new Error(`This never came: ${find}. The page says: ${one('.app').textContent}`)
}

const one = (selector) => document.querySelector(selector)
const withText = (selector, text) =>
  [...document.querySelectorAll(selector)].find(({ textContent }) => textContent.startsWith(text))

const problems = JSON.parse(sessionStorage.problems ?? '[]')
addEventListener('error', ({ message }) => problems.push(message))
addEventListener('unhandledrejection', ({ reason }) => problems.push(String(reason)))

/** The file that a button saves. It is taken from the link, since no test can see a real download. */
async function download(format) {
  const blobs = new Map()
  const { createObjectURL } = URL
  URL.createObjectURL = (blob) => {
    const address = createObjectURL(blob)
    blobs.set(address, blob)
    return address
  }
  let saved
  HTMLAnchorElement.prototype.click = function () {
    saved = blobs.get(this.href)
  }
  one(`[aria-label="Download ${format}"]`).click()
  return until(() => saved)
}

async function runAndReload() {
  const button = await until(() => withText('button', 'Run the comparison'))
  button.click()
  await until(() => one('.results canvas') && !withText('button', 'Cancel'))
  sessionStorage.live = one('.results').textContent
  sessionStorage.problems = JSON.stringify([
    ...problems,
    ...[one('.notices').textContent].filter(Boolean),
  ])
  location.reload()
}

async function lookRound() {
  const canvas = await until(() => one('.results canvas'))
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height)
  const seen = {
    live: sessionStorage.live,
    restored: one('.results').textContent,
    colours: new Set(new Uint32Array(data.buffer)).size,
    json: await (await download('JSON')).text(),
    svg: await (await download('SVG')).text(),
    pngBytes: (await download('PNG')).size,
  }
  const input = one('input[type=file]')
  const transfer = new DataTransfer()
  transfer.items.add(new File([seen.json], 'again.json'))
  input.files = transfer.files
  input.dispatchEvent(new Event('change'))
  await until(() => withText('h2', 'again.json'))
  for (const [selection, selector, text] of [
    ['view=results', '.entry + .entry .badge', 'Comparison'],
    ['view=energy', 'h2', 'Power over time: again.json'],
    ['view=exchange&scheme=MLKEM768-X25519', '.badge', 'The secrets agree'],
    ['view=leakage', 'strong', 'Recovered: 0xc0ffee'],
    ['view=papers', '.claims .badge', ''],
  ]) {
    location.hash = selection
    await until(() => withText(selector, text))
  }
  location.hash = 'view=results'
  const name = await until(() => one('.entry input[type=text]'))
  sessionStorage.seen = JSON.stringify({ ...seen, problems })
  Object.assign(name, { value: 'Renamed' }).dispatchEvent(new Event('input'))
  one('.entry + .entry [aria-label^=Remove]').click()
  await until(() => one('[aria-label="Show Renamed"]') && !one('.entry + .entry'))
  location.reload()
}

/** A frame has a page of its own, as a second tab has. */
async function restoreInAnotherPage() {
  const seen = JSON.parse(sessionStorage.seen)
  const frame = document.body.appendChild(document.createElement('iframe'))
  frame.src = '/?second#view=results'
  const button = await until(() => frame.contentDocument.querySelector('[aria-label^=Restore]'))
  button.click()
  await until(() => one('.entry + .entry'))
  const names = [...document.querySelectorAll('.entry input[type=text]')].map(({ value }) => value)
  return send({ ...seen, names, problems: [...seen.problems, ...problems] })
}

const send = (outcome) => fetch('/outcome', { method: 'POST', body: JSON.stringify(outcome) })
const step = sessionStorage.seen
  ? restoreInAnotherPage
  : sessionStorage.live
    ? lookRound
    : runAndReload
if (window === top) step().catch((error) => send({ problems: [...problems, String(error)] }))

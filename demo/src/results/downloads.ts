import { type Report, reportToCsv } from 'curvewatt/measure'
import { showError } from '../state.js'
import { canvasFont } from '../ui/chart.js'
import { button, h } from '../ui/dom.js'
import { colour } from '../ui/theme.js'

export interface Picture {
  /** Rows of charts, each under its title. */
  readonly rows: readonly (readonly { title: string; canvas: HTMLCanvasElement }[])[]
  readonly captions: readonly string[]
}

function save({ startedAt }: Report, extension: string, content: Blob): void {
  const stamp = new Date(startedAt).toISOString().slice(0, 19).replaceAll(':', '-')
  const href = URL.createObjectURL(content)
  h('a', { href, download: `curvewatt-${stamp}.${extension}` }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

/** In the pixels of a canvas drawn at twice the page's size. */
const [gap, titleHeight, captionHeight] = [56, 56, 38]

function compose({ rows, captions }: Picture): HTMLCanvasElement {
  const canvas = h('canvas')
  const context = canvas.getContext('2d') as CanvasRenderingContext2D
  const [titleFont, captionFont] = [canvasFont(30, 600), canvasFont(24)]
  const widthOf = (text: string, font: string) =>
    Object.assign(context, { font }).measureText(text.slice(0, 200)).width + 2 * gap

  let [width, top] = [Math.max(...captions.map((text) => widthOf(text, captionFont))), gap]
  const placed = rows.flatMap((row) => {
    let left = gap
    const charts = row.map((chart) => {
      const at = { ...chart, left, top }
      left += Math.max(chart.canvas.width, widthOf(chart.title, titleFont) - 2 * gap) + gap
      return at
    })
    width = Math.max(width, left)
    top += titleHeight + Math.max(0, ...row.map((chart) => chart.canvas.height)) + gap / 2
    return charts
  })
  Object.assign(canvas, { width, height: top + captions.length * captionHeight + gap })

  context.fillStyle = colour('surface')
  context.fillRect(0, 0, canvas.width, canvas.height)
  Object.assign(context, { textBaseline: 'top', font: titleFont, fillStyle: colour('ink') })
  for (const chart of placed) {
    context.fillText(chart.title, chart.left, chart.top)
    context.drawImage(chart.canvas, chart.left, chart.top + titleHeight)
  }
  Object.assign(context, { font: captionFont, fillStyle: colour('muted') })
  for (const [line, text] of captions.entries()) {
    context.fillText(text, gap, top + line * captionHeight)
  }
  return canvas
}

interface Extras {
  /** Without one there is no PNG. */
  readonly picture?: () => Picture
  /** What to save as JSON, if not the report. */
  readonly json?: () => unknown
}

/** Buttons that save a report. */
export function downloads(
  report: () => Report | undefined,
  { picture, json = report }: Extras,
): HTMLElement {
  const saver = (format: string, write: (report: Report) => void) => {
    const element = button(
      format,
      () => {
        const current = report()
        if (current) write(current)
      },
      'small',
    )
    element.setAttribute('aria-label', `Download ${format}`)
    return element
  }
  const text = () => `${JSON.stringify(json(), null, 2)}\n`
  return h(
    'div',
    { class: 'downloads' },
    h('span', { class: 'hint' }, 'Download'),
    saver('JSON', (r) => save(r, 'json', new Blob([text()], { type: 'application/json' }))),
    saver('CSV', (r) => save(r, 'csv', new Blob([reportToCsv(r)], { type: 'text/csv' }))),
    picture &&
      saver('PNG', (r) =>
        compose(picture()).toBlob((png) =>
          png ? save(r, 'png', png) : showError('The picture is too large for this browser.'),
        ),
      ),
  )
}

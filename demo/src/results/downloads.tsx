import { reportToCsv } from 'curvewatt/measure'
import type { Entry } from '../list/entry.js'
import { Run } from '../list/run.js'
import type { TraceFile } from '../list/trace-file.js'
import { showError } from '../notices.js'
import { Button, type Parent } from '../ui/parts.js'

type Pictures = typeof import('../pictures/pictures.js')

/** Makes an SVG. The code for that is fetched when a picture is first asked for. */
export type Draw = (pictures: Pictures) => string

function save(name: string, content: Blob): void {
  const href = URL.createObjectURL(content)
  Object.assign(document.createElement('a'), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

/** Its name, made safe for any file system, and when it was run. */
export function fileStem({ name, content }: Run): string {
  const words = name.replace(/\.json\b/i, '').match(/[\p{L}\p{N}]+/gu) ?? []
  const stamp = new Date(content.value.report.startedAt).toISOString().slice(0, 19)
  return `curvewatt-${words.join('-').slice(0, 60)}-${stamp.replaceAll(':', '-')}`
}

/** A run as JSON, or a trace as the file that it was. A paper's run takes its fellows with it. */
export async function download(entry: Entry): Promise<void> {
  if (!(entry instanceof Run)) {
    const { file = entry.name, bytes } = (entry as TraceFile).content.value
    return save(file, new Blob([bytes]))
  }
  const content = entry.content.value.paper
    ? await (await import('../papers/reproduction.js')).reproductionOf(entry)
    : entry.report.value
  const json = `${JSON.stringify(content, null, 2)}\n`
  save(`${fileStem(entry)}.json`, new Blob([json], { type: 'application/json' }))
}

interface SaverProps {
  readonly format: string
  /** What it saves, where a view has several such buttons. */
  readonly of?: string
  readonly write: () => Promise<void>
}

const Saver = ({ format, of, write }: SaverProps) => (
  <Button
    look="small"
    label={`Download ${format}${of ? ` of ${of}` : ''}`}
    onClick={() => write().catch(showError)}
  >
    {format}
  </Button>
)

interface PictureProps extends Parent {
  /** The file's name, less its extension. */
  readonly stem: string
  readonly of?: string
  readonly draw?: Draw
}

/** Buttons that save a picture, after any others that are given. */
export function PictureDownloads({ stem, of, draw, children }: PictureProps) {
  const saver = (format: 'svg' | 'png', chosen: Draw) => async () => {
    const pictures = await import('../pictures/pictures.js')
    const svg = new Blob([chosen(pictures)], { type: 'image/svg+xml' })
    save(`${stem}.${format}`, format === 'svg' ? svg : await pictures.toPng(svg))
  }
  return (
    <div class="downloads">
      <span class="hint">Download</span>
      {children}
      {draw && <Saver format="SVG" of={of} write={saver('svg', draw)} />}
      {draw && <Saver format="PNG" of={of} write={saver('png', draw)} />}
    </div>
  )
}

/** Buttons that save a run and, given `draw`, its picture. */
export function Downloads({ run, draw }: { run: Run; draw?: Draw | undefined }) {
  const saveCsv = async () =>
    save(`${fileStem(run)}.csv`, new Blob([reportToCsv(run.figures.value)], { type: 'text/csv' }))
  return (
    <PictureDownloads stem={fileStem(run)} draw={draw}>
      <Saver format="JSON" write={() => download(run)} />
      <Saver format="CSV" write={saveCsv} />
    </PictureDownloads>
  )
}

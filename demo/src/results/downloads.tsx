import { useSignal } from '@preact/signals'
import { type Chart, chartToSvg, reportToCsv, reportToLatex } from 'curvewatt/measure'
import type { Run } from '../list/run.js'
import { download, fileStem, save } from '../list/saved-file.js'
import { showError } from '../notices.js'
import { toPng } from '../pictures/png.js'
import {
  chartOptions,
  latexOptions,
  PrintFields,
  usePrintChoices,
} from '../pictures/print-options.js'
import { Button, type Parent } from '../ui/parts.js'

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
  /** Called only when the picture is wanted. */
  readonly chart?: (() => Chart) | undefined
  /** Those whose tables are offered in LaTeX. */
  readonly runs?: readonly Run[]
}

/** Buttons that save a picture, after any others that are given. */
export function PictureDownloads({ stem, of, chart, runs, children }: PictureProps) {
  const choices = usePrintChoices()
  const isOpen = useSignal(false)
  const saver = (format: 'svg' | 'png', described: () => Chart) => async () => {
    const drawn = described()
    const svg = new Blob([chartToSvg(drawn, chartOptions(drawn, choices))], {
      type: 'image/svg+xml',
    })
    save(`${stem}.${format}`, format === 'svg' ? svg : await toPng(svg))
  }
  async function saveLatex() {
    const reports = (runs ?? []).map(({ name, figures }) => ({ name, report: figures.value }))
    save(`${stem}.tex`, new Blob([reportToLatex(reports, latexOptions(choices))]))
  }
  return (
    <div class="downloads">
      <span class="hint">Download</span>
      {children}
      {chart && (
        <>
          {runs && <Saver format="LaTeX" of={of} write={saveLatex} />}
          <Saver format="SVG" of={of} write={saver('svg', chart)} />
          <Saver format="PNG" of={of} write={saver('png', chart)} />
          <button
            type="button"
            class="button small"
            aria-label={`For print${of ? `: ${of}` : ''}`}
            aria-expanded={isOpen.value}
            onClick={() => {
              isOpen.value = !isOpen.value
            }}
          >
            For print
          </button>
          {isOpen.value && <PrintFields choices={choices} chart={chart()} hasTables={!!runs} />}
        </>
      )}
    </div>
  )
}

/** Buttons that save a run and, given `chart`, its tables and its picture. */
export function Downloads({ run, chart }: { run: Run } & Pick<PictureProps, 'chart'>) {
  const saveCsv = async () =>
    save(`${fileStem(run)}.csv`, new Blob([reportToCsv(run.figures.value)], { type: 'text/csv' }))
  return (
    <PictureDownloads stem={fileStem(run)} chart={chart} runs={[run]}>
      <Saver format="JSON" write={() => download(run)} />
      <Saver format="CSV" write={saveCsv} />
    </PictureDownloads>
  )
}

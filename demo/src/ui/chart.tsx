/** A panel of a chart on screen. Its description decides the axes and the words, as for an SVG. */

import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartConfiguration,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
} from 'chart.js'
import { type BarPanel, formatSi, type LinePanel } from 'curvewatt/measure'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { barsHeight, configureBars } from './chart-bars.js'
import { configureLines } from './chart-lines.js'
import { lineColour, toneColour } from './chart-style.js'
import { Hint, Legend } from './parts.js'

Chart.register(BarController, BarElement, LineController, LineElement, PointElement)
Chart.register(CategoryScale, LinearScale, LogarithmicScale)
// Animation would use the processor while it is being measured.
Chart.defaults.animation = false
Chart.defaults.events = []
Chart.defaults.maintainAspectRatio = false

interface CanvasProps {
  readonly configuration: ChartConfiguration<'bar'> | ChartConfiguration<'line'>
  readonly height: number
  /** Says in words what the chart shows. */
  readonly description: string
}

function ChartCanvas({ configuration, height, description }: CanvasProps) {
  const canvas = useRef<HTMLCanvasElement>(null)
  // Before the frame is painted: a run waits for that frame, and then measures again.
  useLayoutEffect(() => {
    const chart = new Chart(
      canvas.current as HTMLCanvasElement,
      configuration as ChartConfiguration,
    )
    return () => chart.destroy()
  }, [configuration])
  return (
    <div class="chart" style={{ height: `${height}px` }} role="img" aria-label={description}>
      <canvas ref={canvas} />
    </div>
  )
}

function Bars({ panel }: { panel: BarPanel }) {
  const { title, bars } = panel
  const spoken = bars.map(({ label, figure, sending }) => {
    const part = sending ? `, of which sending ${formatSi(sending, 'J')}` : ''
    return `${label}, ${figure}${part}`
  })
  const key = [
    { label: 'Computing', fill: toneColour(bars[0]?.tone) },
    { label: 'Sending', fill: 'var(--sending)' },
  ]
  return (
    <>
      <ChartCanvas
        configuration={configureBars(panel)}
        height={barsHeight(panel)}
        description={`${title}: ${spoken.join('; ')}`}
      />
      {bars.some(({ sending }) => sending) && <Legend items={key} />}
    </>
  )
}

/** `detail` is for those who cannot see the chart. */
export function Lines({ panel, detail }: { panel: LinePanel; detail?: string }) {
  const { title, lines, marks, key } = panel
  const numbers = marks.map(({ label }, i) => ({ label, fill: 'none', mark: `${i + 1}` }))
  return (
    <>
      <ChartCanvas
        configuration={configureLines(panel)}
        height={280}
        description={[title, detail, ...marks.map(({ label }) => label)].filter(Boolean).join('. ')}
      />
      <ul class="legend">
        {lines.map(
          (line, tone) =>
            line.label && (
              <li>
                <svg width="32" height="4" viewBox="0 0 16 2" aria-hidden="true">
                  <path
                    d="M0 1H16"
                    stroke={lineColour(line, tone)}
                    stroke-dasharray={line.dash?.join()}
                  />
                </svg>
                {line.label}
              </li>
            ),
        )}
      </ul>
      <Legend items={[...key, ...numbers]} />
    </>
  )
}

/** A panel under its title. */
export function PanelFigure({ panel, detail }: { panel: BarPanel | LinePanel; detail?: string }) {
  return (
    <figure>
      <figcaption>
        <h3>{panel.title}</h3>
        {detail && <Hint>{detail}</Hint>}
      </figcaption>
      {panel.kind === 'bars' ? <Bars panel={panel} /> : <Lines panel={panel} />}
    </figure>
  )
}

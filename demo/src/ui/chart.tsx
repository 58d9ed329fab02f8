import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartConfiguration,
  Decimation,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
} from 'chart.js'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { colour, fontFamily } from './theme.js'

Chart.register(BarController, BarElement, LineController, LineElement, PointElement)
Chart.register(CategoryScale, LinearScale, LogarithmicScale, Decimation)
// Animation would use the processor while it is being measured.
Chart.defaults.animation = false
Chart.defaults.events = []
Chart.defaults.maintainAspectRatio = false

export const canvasFont = (pixels: number, weight = 400) => `${weight} ${pixels}px ${fontFamily()}`

/** The look that every axis shares. */
export function axisStyle() {
  return {
    grid: { color: colour('line'), tickLength: 6 },
    border: { display: false },
    ticks: {
      color: colour('muted'),
      maxRotation: 0,
      autoSkipPadding: 16,
      font: { family: fontFamily(), size: 12 },
    },
  }
}

interface ChartProps {
  readonly configuration: ChartConfiguration<'bar'> | ChartConfiguration<'line'>
  readonly height: number
  /** Says in words what the chart shows. */
  readonly description: string
}

export function ChartCanvas({ configuration, height, description }: ChartProps) {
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

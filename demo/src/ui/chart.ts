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
import { h } from './dom.js'
import { colour, fontFamily } from './theme.js'

Chart.register(BarController, BarElement, LineController, LineElement, PointElement)
Chart.register(CategoryScale, LinearScale, LogarithmicScale, Decimation)
// Animation would use the processor while it is being measured.
Chart.defaults.animation = false
Chart.defaults.events = []
Chart.defaults.maintainAspectRatio = false
// Sharp in a saved picture too.
Chart.defaults.devicePixelRatio = Math.max(2, devicePixelRatio)

export const canvasFont = (pixels: number, weight = 400) => `${weight} ${pixels}px ${fontFamily()}`

/** The look that every axis shares. */
export function axisStyle() {
  return {
    grid: { color: colour('line'), tickLength: 6 },
    border: { display: false },
    ticks: { color: colour('muted'), maxRotation: 0, font: { family: fontFamily(), size: 12 } },
  }
}

export interface ChartPanel {
  readonly element: HTMLElement
  readonly canvas: HTMLCanvasElement
  /** `description` says in words what the chart shows. */
  draw(configuration: ChartConfiguration, height: number, description: string): void
}

export function chartPanel(): ChartPanel {
  const canvas = h('canvas', { role: 'img' })
  const element = h('div', { class: 'chart' }, canvas)
  let chart: Chart | undefined
  return {
    element,
    canvas,
    draw(configuration, height, description) {
      element.style.height = `${height}px`
      canvas.setAttribute('aria-label', description)
      chart?.destroy()
      chart = new Chart(canvas, configuration)
    },
  }
}

/** A paper's own finding on screen. */

import type { Chart } from 'curvewatt/measure'
import { PanelFigure } from '../ui/chart.js'

/** `chart` is what `paperChart` gives. */
export const PaperCharts = ({ chart }: { chart: Chart }) => (
  <div class="card-section pair">
    {chart.panels.map(
      (panel) => panel.kind !== 'grid' && !panel.onRequest && <PanelFigure panel={panel} />,
    )}
  </div>
)

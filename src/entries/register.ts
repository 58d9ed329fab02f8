/** For `node --import curvewatt/register`. Importing it starts the overlay. */
import { registerOverlay } from '../node/overlay/register.js'

registerOverlay()

import { isSupported } from 'curvewatt'
import { render } from 'preact'
import { App } from './app.js'
import { connect } from './energy/relay.js'
import { acceptDrops } from './files.js'
import { showError } from './notices.js'

// The page does not wait for its storage, which another tab or a large trace can hold up.
await connect()
render(<App />, document.querySelector('.app') as HTMLElement)
acceptDrops()
if (!isSupported()) {
  showError(
    'This browser cannot run WebAssembly SIMD. Saved reports and traces can still be opened.',
  )
}

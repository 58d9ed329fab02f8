/** One application, bundled with the overlay and without it. Times are per message. */
import type * as Inbox from '../applications/inbox.js'
import type { Entrants } from '../race.js'

const WRAPS = 500

const entrants: Entrants = async ({ wants, application }) => {
  if (!wants('Nostr inbox')) return []
  const { overlaid, plain } = await application<typeof Inbox>('inbox')
  const secretKey = crypto.getRandomValues(new Uint8Array(32))
  const wraps = overlaid.makeWraps(secretKey, WRAPS)
  return Object.entries({ curvewatt: overlaid, noble: plain }).map(([who, { readWraps }]) => ({
    id: `Nostr inbox of ${WRAPS}: ${who}`,
    run() {
      if (readWraps(secretKey, wraps).at(-1) !== `message ${WRAPS - 1}`)
        throw new Error(`${who} misreads the inbox`)
      return WRAPS
    },
  }))
}

export default entrants

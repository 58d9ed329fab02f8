import { fastCiphersuite } from '../mls.js'
import { runGroup } from '../mls-group.js'

export async function prepare() {
  const suite = await fastCiphersuite()
  return () => runGroup(200, suite, suite)
}

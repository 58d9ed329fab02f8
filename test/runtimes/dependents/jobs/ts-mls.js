import { runGroup, usualCiphersuite } from '../mls-group.js'

export async function prepare() {
  const suite = await usualCiphersuite()
  return () => runGroup(200, suite, suite)
}

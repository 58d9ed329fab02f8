// MLS groups in which only the founder, or only the others, follow the recipe.
import { counted } from './count-calls.js'
import { fastCiphersuite } from './mls.js'
import { runGroup, usualCiphersuite } from './mls-group.js'

const [fast, usual] = [await fastCiphersuite(), await usualCiphersuite()]
const outcomes = [
  await counted(() => runGroup(4, usual, usual)),
  await counted(() => runGroup(4, fast, usual)),
  await counted(() => runGroup(4, usual, fast)),
  await counted(() => runGroup(4, fast, fast)),
]
console.log(JSON.stringify(outcomes))

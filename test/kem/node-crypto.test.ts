/** Against Node's own KEMs. Node 20 has none: `npm run test:relaxed` runs this on one that has. */
import { describe, test } from 'vitest'
import { nodeKem } from '../../src/node/node-kem-workloads.js'
import { webCryptoKem } from '../../src/study/workloads/platform-kem.js'
import { expectInteroperation } from './platform.js'
import { kems, levels } from './support.js'

describe.runIf(Number.parseInt(process.versions.node, 10) >= 26)('on Node 26', () => {
  test.each(levels)('$name agrees with node:crypto', (kem) =>
    expectInteroperation(kem, nodeKem(kem.name)),
  )

  test.each(kems)('$name agrees with WebCrypto', (kem) =>
    expectInteroperation(kem, webCryptoKem(kem.name)),
  )
})

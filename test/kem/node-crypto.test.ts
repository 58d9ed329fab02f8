/** Against Node's own KEMs. */
import { describe, test } from 'vitest'
import { nodeKem } from '../../src/node/node-kem-workloads.js'
import { webCryptoKem } from '../../src/study/workloads/platform-kem.js'
import { expectInteroperation } from './platform.js'
import { kems, levels, nodeHasKems } from './support.js'

describe.runIf(nodeHasKems)('on Node 26', () => {
  test.each(levels)('$name agrees with node:crypto', (kem) =>
    expectInteroperation(kem, nodeKem(kem.name)),
  )

  test.each(kems)('$name agrees with WebCrypto', (kem) =>
    expectInteroperation(kem, webCryptoKem(kem.name)),
  )
})

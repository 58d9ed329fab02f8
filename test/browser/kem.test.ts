import { expect, test } from 'vitest'
import { ml_kem768_x25519 } from '../../src/entries/hybrid.js'
import { ml_kem768, ml_kem1024 } from '../../src/entries/ml-kem.js'
import { listWorkloads } from '../../src/entries/workloads.js'
import { webCryptoKem } from '../../src/study/workloads/platform-kem.js'
import { expectInteroperation } from '../kem/platform.js'

test.each([ml_kem768, ml_kem1024, ml_kem768_x25519])(
  "$name agrees with Chromium's WebCrypto",
  (kem) => expectInteroperation(kem, webCryptoKem(kem.name)),
)

test("the workloads of Chromium's own KEMs are listed, and all that are listed load", async () => {
  const listed = listWorkloads().filter(({ id }) => id.endsWith('/webcrypto/keygen'))
  expect(listed.map(({ id }) => id)).toContain('ML-KEM-768/webcrypto/keygen')
  for (const { load } of listed) await load()
})

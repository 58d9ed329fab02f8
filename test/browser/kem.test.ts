import { test } from 'vitest'
import { ml_kem768_x25519 } from '../../src/entries/hybrid.js'
import { ml_kem768, ml_kem1024 } from '../../src/entries/ml-kem.js'
import { webCryptoKem } from '../../src/study/workloads/platform-kem.js'
import { expectInteroperation } from '../kem/platform.js'

test.each([ml_kem768, ml_kem1024, ml_kem768_x25519])(
  "$name agrees with Chromium's WebCrypto",
  (kem) => expectInteroperation(kem, webCryptoKem(kem.name)),
)

/** How the evidence suites drive the modules of ML-KEM, and the faults that they must find in it. */
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { EXPANDED_NOTHING } from '../../../src/crypto/kem/layout.js'
import { instantiateRefuting } from '../../evidence/bounds.js'
import { complete } from '../../evidence/bounds-driving.js'
import { type Check, Finding, inScratchFolder, mustFind } from '../../evidence/check.js'
import { disassemble, type Listing, listingOf, opcodeOf } from '../../evidence/disassemble.js'
import type { Driver } from '../../evidence/driver.js'
import { compileFreestanding } from '../../evidence/freestanding.js'
import { moduleNamed } from '../../evidence/modules.js'
import { checkSecrets } from '../../evidence/secrets.js'
import type { WasmModule } from '../../wasm/module.js'
import { compile, prepareSource } from '../../wasm/toolchain.js'
import kind from './build.js'
import { kemScenarios } from './scenarios.js'

// Each fault is C that comes before the real source, and takes the place of one of its functions.

/** KyberSlash: Compress as the standard writes it. */
const DIVIDING = `#include "lattice/octet.h"
  INLINE octet divide(octet a, int bits) {
    __u16x8 r = (__u16x8)octet_canonical(a);
    for (int i = 0; i < 8; i++) r[i] = (((uint32_t)r[i] << bits) + Q / 2) / Q % (1u << bits);
    return (octet)r;
  }
  #define octet_compress divide`

/** A comparison of ciphertexts that stops at the first difference, as memcmp may. */
const BRANCHING = `#include "protocol/ml_kem_bytes.h"
  OUTLINE v128_t compare(const void *a, const void *b, size_t bytes) {
    size_t same = 0;
    while (same < bytes && ((const char *)a)[same] == ((const char *)b)[same]) same++;
    return wasm_i32x4_splat(-(same == bytes));
  }
  #define mask_if_equal compare`

const UNREDUCED = `#include "lattice/octet.h"
  #define octet_reduce(a) (a)`

/** Compression by the estimate alone, which is right for most inputs. */
const UNCORRECTED = `#include "lattice/octet.h"
  #define octet_compress(a, bits) \\
    (wasm_i16x8_q15mulr_sat(a, EACH_16(QUOTIENT_OF(1 << bits))) & EACH_16((1 << bits) - 1))`

/** Writes a C file that includes `source` after `before`, and gives its path. */
function preceded(source: string, before: string, folder: string): string {
  const path = join(folder, 'preceded.c')
  writeFileSync(path, `${before}\n#include "${source}"\n`)
  return path
}

/** The module as it would be shipped, if it had the fault. */
const listingWith = (module: WasmModule, fault: string): Promise<Listing> =>
  inScratchFolder(async (folder) => {
    const output = join(folder, 'faulty.wasm')
    await compile({ ...module, entry: preceded(module.entry, fault, folder) }, folder, output)
    return disassemble(readFileSync(output))
  })

async function startCheck(module: WasmModule, source: string, before: string, flags: string[]) {
  const compiled = await inScratchFolder((folder) =>
    compileFreestanding(
      preceded(source, before, folder),
      [...flags, ...prepareSource(module, folder)],
      folder,
    ),
  )
  return instantiateRefuting(compiled)
}

/** The module's own C over intervals. Bytes are never read, so one run covers every input. */
async function checkBounds(module: WasmModule, fault = ''): Promise<string> {
  const before = `#include "check/prelude.h"\n${fault}`
  const wasm = await startCheck(module, module.entry, before, ['-O1', '-Icheck/bounded'])
  wasm.call('hybrid_keygen', 64)
  wasm.call('keygen')
  wasm.call('check_secret_key')
  complete(wasm, 'prepare')
  complete(wasm, 'encapsulate', EXPANDED_NOTHING)
  complete(wasm, 'decapsulate', EXPANDED_NOTHING)
  wasm.demandAllCalled(/^(bounds_peak|.*_address|hybrid_combine|declassify|wipe)$/)
  const [coefficient, sum] = [0, 1].map((range) => wasm.call('bounds_peak', range))
  return `coefficients reach ${coefficient} of 32767, sums ${((100 * Number(sum)) / 2 ** 31).toFixed(1)} % of their range`
}

async function checkCorners(module: WasmModule, fault = ''): Promise<string> {
  const wasm = await startCheck(module, 'check/lattice_corners.c', fault, ['-O2'])
  return `all ${wasm.call('check')} results on 16-bit inputs are right and within their bounds`
}

/** Stricter than the check of secrets, which allows a division of public values. */
function checkNoDivision({ functions }: Listing): string {
  const opcodes = functions.flatMap(({ body }) => body.map(opcodeOf))
  const division = opcodes.find((opcode) => /\.(div|rem)/.test(opcode))
  if (division) throw new Finding(`it divides, by ${division}`)
  return `none of its ${opcodes.length} instructions divides`
}

const onEach = (run: (module: WasmModule) => ReturnType<Check['run']>): Check[] =>
  kind.modules.map((module) => ({ module: module.name, run: () => run(module) }))

function control(
  name: string,
  expected: RegExp,
  run: (module: WasmModule) => ReturnType<Check['run']>,
): Check {
  const module = moduleNamed('ml-kem-768')
  return { module: module.name, control: name, run: () => mustFind(expected, () => run(module)) }
}

export default {
  scenarios: kemScenarios,
  productOpcode: () => /^i16x8\.q15mulr_sat_s$/,
  checks: () => ({
    secrets: [
      control('a division by q', /leaks at i32\.div_u/, async (module) =>
        checkSecrets(module, await listingWith(module, DIVIDING)),
      ),
      control(
        'a branch on the comparison of ciphertexts',
        /^decapsulate.* leaks at (br_)?if/,
        async (module) => checkSecrets(module, await listingWith(module, BRANCHING)),
      ),
    ],
    opcodes: [
      ...onEach(({ name }) => checkNoDivision(listingOf(name))),
      control('a division by q', /it divides/, async (module) =>
        checkNoDivision(await listingWith(module, DIVIDING)),
      ),
    ],
    bounds: [
      ...onEach((module) => checkBounds(module)),
      control('an inverse transform that never reduces', /fits 16 bits.*inverse_ntt/, (module) =>
        checkBounds(module, UNREDUCED),
      ),
    ],
    corners: [
      ...onEach((module) => checkCorners(module)),
      control('compression without its correction', /compression rounds/, (module) =>
        checkCorners(module, UNCORRECTED),
      ),
    ],
  }),
} satisfies Driver

/**
 * The C of each module, SIMD included, runs clean under AddressSanitizer and UBSan, and gives the
 * same answers there as the binary that is shipped.
 */
import { writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import type { WasmModule } from '../wasm/module.js'
import { prepareSource, runTool } from '../wasm/toolchain.js'
import { type Check, Exports, Finding, inScratchFolder, mustFind } from './check.js'
import { driverPart, drivers } from './drivers.js'
import { compiled, moduleNamed, shippedModules } from './modules.js'
import type { Scenario } from './scenarios.js'

const SANITIZE = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all', '-g2']
const RUNTIME = [
  ...['-O0', '--no-entry', '-sMODULARIZE', '-sENVIRONMENT=node'],
  ...['-sSTACK_SIZE=1MB', '-sALLOW_MEMORY_GROWTH', '-sEXPORTED_RUNTIME_METHODS=wasmExports'],
  // Only the sanitizers call libc, so the one that comes built will do. Emscripten would spend a
  // minute on an instrumented one.
  ...['-nolibc', '-lc-debug', '-ldlmalloc-debug', '-lnoexit'],
]

/** Builds the module with the sanitizers, and turns any report of theirs into a finding. */
function withSanitizers(module: WasmModule, use: (wasm: Exports) => string): Promise<string> {
  return inScratchFolder(async (folder) => {
    const [object, script] = [join(folder, 'module.o'), join(folder, 'module.cjs')]
    const flags = [...prepareSource(module, folder), '-O1', '-include', 'check/prelude.h']
    await runTool('emcc', [...flags, ...SANITIZE, '-c', module.entry, '-o', object])
    await runTool('emcc', [object, ...SANITIZE, ...RUNTIME, '-o', script])

    const report: string[] = []
    const start = createRequire(import.meta.url)(script)
    const { wasmExports } = await start({ printErr: (line: string) => report.push(line) })
    let summary = ''
    try {
      summary = use(new Exports({ exports: wasmExports }))
    } catch (error) {
      if (report.length === 0) throw error
    }
    if (report.length === 0) return summary
    const telling = report.filter((line) => /error/i.test(line) || /^ +#[0-2] /.test(line))
    throw new Finding(telling.slice(0, 4).join(' ').replace(/\s+/g, ' ') || report.join(' '))
  })
}

function outcomesOf(wasm: Exports, scenarios: readonly Scenario[]): string[] {
  // Every secret takes the same path, so they take turns.
  return scenarios.map(({ name, secrets, run }, i) => {
    const outcome = run(secrets[i % secrets.length] ?? new Uint8Array())
    wasm.call('wipe')
    return `${name} gives ${outcome}`
  })
}

function checkModule(module: WasmModule): Promise<string> {
  const outcomes = (wasm: Exports) =>
    outcomesOf(wasm, driverPart(module, 'scenarios')(wasm, module))
  const expected = outcomes(new Exports(new WebAssembly.Instance(compiled(module))))
  return withSanitizers(module, (wasm) => {
    const differing = outcomes(wasm).find((outcome, i) => outcome !== expected[i])
    if (differing) throw new Finding(`unlike the shipped binary, ${differing.slice(0, 200)}`)
    return `${expected.length} calls run clean, and agree with the shipped binary`
  })
}

function checkPlanted(statement: string): Promise<string> {
  return inScratchFolder((folder) => {
    const entry = join(folder, 'fault.c')
    const source = `#include <wasm_simd128.h>
      #include "base/wipe.h"
      static int32_t words[5];
      EXPORT(fault) int32_t fault(int32_t n) { words[0] = n; ${statement} }`
    writeFileSync(entry, source)
    const module = { ...moduleNamed('probe'), entry }
    return withSanitizers(module, (wasm) => String(wasm.call('fault', 4)))
  })
}

const CONTROLS: readonly (readonly [string, RegExp, string])[] = [
  [
    'a vector stored past an array',
    /AddressSanitizer/,
    'wasm_v128_store(words + n, wasm_i32x4_splat(n)); return words[n];',
  ],
  ['a wipe past an array', /AddressSanitizer/, 'wipe(words, (size_t)n * 6); return 0;'],
  ['a signed overflow', /signed integer overflow/, 'return n + INT32_MAX;'],
]

const isSanitized = (module: WasmModule) =>
  module.secrecy === 'constant-time' || drivers.get(module.kind)?.alsoSanitize?.(module)

export const sanitizerChecks = (): Check[] => [
  ...shippedModules.filter(isSanitized).map((module) => ({
    module: module.name,
    run: () => checkModule(module),
  })),
  ...CONTROLS.map(([control, expected, statement]) => ({
    module: 'control',
    control,
    run: () => mustFind(expected, () => checkPlanted(statement)),
  })),
]

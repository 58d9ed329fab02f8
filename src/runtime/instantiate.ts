import { codedError } from '../errors.js'
import { moduleFromText } from './module-text.js'

/**
 * A module as text (module-text.ts), or a function that unpacks one, or one that is already compiled,
 * where the runtime forbids compiling (workerd).
 */
export type WasmSource = string | (() => Uint8Array<ArrayBuffer>) | WebAssembly.Module

/** A running module. Its memory never grows, so `heap` stays valid. */
export interface Instance<Exports> {
  readonly exports: Exports
  readonly heap: Uint8Array<ArrayBuffer>
  /** For `guardedCall`: false from the start of a call until its wipe has ended. */
  isClean: boolean
}

const FALLBACK = 'Test isSupported() first, and fall back to a JavaScript library.'

/** The caller's own stack ran out, which says nothing about this runtime. */
const isStackOverflow = (error: unknown): boolean => /call stack|recursion/i.test(String(error))

function compileError(bytes: Uint8Array<ArrayBuffer>, cause: unknown): Error {
  const error = (code: string, message: string) => codedError(code, message, Error, { cause })
  if (!WebAssembly.validate(bytes)) {
    return error(
      'no-simd',
      `This runtime has no WebAssembly SIMD, which came with Safari 16.4. ${FALLBACK}`,
    )
  }
  if (cause instanceof RangeError) {
    const limit = 'This browser compiles only tiny modules on the main thread, as Chrome 114 did.'
    return error('webassembly-blocked', `${limit} Call from a Worker. ${FALLBACK}`)
  }
  // A Content Security Policy stops compilation, but not validation.
  return error(
    'webassembly-blocked',
    "Compiling WebAssembly is blocked here. Add 'wasm-unsafe-eval' to script-src in the " +
      'Content Security Policy.',
  )
}

/** Compiles synchronously, or throws an error that says what this runtime lacks. */
function compile(source: WasmSource): WebAssembly.Module {
  if (typeof WebAssembly !== 'object') {
    throw codedError('no-webassembly', `This runtime has no WebAssembly. ${FALLBACK}`)
  }
  if (typeof source === 'object') return source
  const bytes = typeof source === 'string' ? moduleFromText(source) : source()
  try {
    return new WebAssembly.Module(bytes)
  } catch (cause) {
    throw isStackOverflow(cause) ? cause : compileError(bytes, cause)
  }
}

/** To catch stray addresses without checking each, engines reserve gigabytes around every memory. */
const NO_MEMORY =
  'There is no address space for another WebAssembly module, each of which reserves up to 10 GB. ' +
  'Under ulimit -v, run Node with --disable-wasm-trap-handler, also through NODE_OPTIONS. ' +
  'In a browser, use fewer workers.'

/** `Exports` is the caller's word for what the module's C file exports. */
export function instantiate<Exports>(source: WasmSource): Instance<Exports> {
  const module = compile(source)
  try {
    const { exports } = new WebAssembly.Instance(module)
    const heap = new Uint8Array((exports.memory as WebAssembly.Memory).buffer)
    return { exports: exports as Exports, heap, isClean: true }
  } catch (cause) {
    throw /memory/i.test(String(cause))
      ? codedError('no-memory', NO_MEMORY, Error, { cause })
      : cause
  }
}

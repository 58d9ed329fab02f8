import { codedError } from '../errors.js'

/** A module as base64, or already compiled where the runtime forbids compiling (workerd). */
export type WasmSource = string | WebAssembly.Module

/** A running module. Its memory never grows, so `heap` stays valid. */
export interface Instance<Exports> {
  readonly exports: Exports
  readonly heap: Uint8Array<ArrayBuffer>
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text)
  const bytes = new Uint8Array(characters.length)
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i)
  return bytes
}

/** Compiles synchronously, or throws an error that says what this runtime lacks. */
export function compile(source: WasmSource): WebAssembly.Module {
  const fallback = 'Test isSupported() first, and fall back to a JavaScript library.'
  if (typeof WebAssembly !== 'object') {
    throw codedError('no-webassembly', `This runtime has no WebAssembly. ${fallback}`)
  }
  if (typeof source !== 'string') return source
  const bytes = fromBase64(source)
  try {
    return new WebAssembly.Module(bytes)
  } catch (cause) {
    // A Content Security Policy stops compilation, but not validation.
    const [code, message] = WebAssembly.validate(bytes)
      ? [
          'webassembly-blocked',
          "Compiling WebAssembly is blocked here. Add 'wasm-unsafe-eval' to script-src in the " +
            'Content Security Policy.',
        ]
      : [
          'no-simd',
          'This runtime has no WebAssembly SIMD, which needs Chrome 91, Firefox 89 or Safari ' +
            `16.4. ${fallback}`,
        ]
    throw codedError(code, message, Error, { cause })
  }
}

/** `Exports` is the caller's word for what the module's C file exports. */
export function instantiate<Exports>(source: WasmSource): Instance<Exports> {
  const module = compile(source)
  const { exports } = new WebAssembly.Instance(module)
  return {
    exports: exports as Exports,
    heap: new Uint8Array((exports.memory as WebAssembly.Memory).buffer),
  }
}

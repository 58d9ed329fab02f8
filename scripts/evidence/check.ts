/** What every check of `npm run test:evidence` is made of. */
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** One line of the report. */
export interface Check {
  /** The module that it is about. */
  readonly module: string
  /** For a control: the fault that was planted, which the check must find. */
  readonly control?: string
  /** Resolves to what was shown, or throws. */
  run(): string | Promise<string>
}

/** The module is at fault, and not the check or its tools. */
export class Finding extends Error {}

/** Passes only if `run` makes a finding that matches. */
export async function mustFind(expected: RegExp, run: Check['run']): Promise<string> {
  try {
    await run()
  } catch (error) {
    if (error instanceof Finding && expected.test(error.message)) return `caught: ${error.message}`
    throw error
  }
  throw new Error('the planted fault went unnoticed')
}

export async function inScratchFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'curvewatt-'))
  try {
    return await use(folder)
  } finally {
    rmSync(folder, { recursive: true })
  }
}

/** The exports of an instance, by name. It remembers which have been called. */
export class Exports {
  readonly #exports: WebAssembly.Exports
  readonly #uncalled: Set<string>

  constructor({ exports }: WebAssembly.Instance) {
    this.#exports = exports
    this.#uncalled = new Set(Object.keys(exports).filter((name) => this.has(name)))
  }

  get memory(): Uint8Array {
    return new Uint8Array((this.#exports.memory as WebAssembly.Memory).buffer)
  }

  has(name: string): boolean {
    return typeof this.#exports[name] === 'function'
  }

  call(name: string, ...args: number[]): number {
    const target = this.#exports[name]
    if (typeof target !== 'function') throw new Error(`there is no export ${name}`)
    this.#uncalled.delete(name)
    return target(...args)
  }

  /** Throws if an export was left out, so that a new one cannot go unchecked. */
  demandAllCalled(exempt: RegExp): void {
    const missed = [...this.#uncalled].filter((name) => !exempt.test(name))
    if (missed.length > 0) throw new Error(`this check does not know ${missed.join(', ')}`)
  }
}

/** No command writes over one of its inputs, whatever name the output gives that file. */
import { type BigIntStats, fstatSync, readFileSync, statSync } from 'node:fs'
import { wrongCall } from './failure.js'
import { inputName } from './files.js'

export interface ReadFile {
  /** As the user gave it: `-` is standard input. */
  readonly path: string
  readonly bytes: Uint8Array
}

// Windows' file numbers do not fit a double.
const exact = { bigint: true } as const

/** Links are followed. Undefined for a path that leads nowhere: opening it will say why. */
function statusOf(path: string): BigIntStats | undefined {
  try {
    return statSync(path, exact)
  } catch {
    return undefined
  }
}

const isSameFile = (a: BigIntStats, b: BigIntStats): boolean => a.dev === b.dev && a.ino === b.ino

function cameFrom(input: ReadFile, out: string, target: BigIntStats): boolean {
  const source = input.path === '-' ? fstatSync(0, exact) : statusOf(input.path)
  if (source?.isFile()) return isSameFile(source, target)
  // A pipe does not say which file fed it, as in `cat key.pem | …`. The bytes do.
  return target.size === BigInt(input.bytes.length) && readFileSync(out).equals(input.bytes)
}

export function refuseOverwritingInput(out: string, inputs: readonly ReadFile[]): void {
  const target = statusOf(out)
  const input = target?.isFile() && inputs.find((each) => cameFrom(each, out, target))
  if (!input) return
  const loss = `This file is also the input (${inputName(input.path)}), which would be lost.`
  throw wrongCall(`${loss} Give --out another name.`)
}

export function isStandardOutput(path: string): boolean {
  const target = statusOf(path)
  return path === '-' || (target !== undefined && isSameFile(target, fstatSync(1, exact)))
}

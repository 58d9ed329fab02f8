import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

/** A small file's text, or undefined if it cannot be read. Drivers omit files and fail reads. */
export function readAttribute(...path: string[]): string | undefined {
  try {
    return readFileSync(join(...path), 'utf8').trim()
  } catch {
    return undefined
  }
}

/** NaN if the file is unreadable, empty or not a whole number: never 0. */
export function readInteger(...path: string[]): number {
  const text = readAttribute(...path) ?? ''
  return /^-?\d+$/.test(text) ? Number(text) : Number.NaN
}

/** One level only: sysfs holds links that loop. */
export function listFolder(path: string): string[] {
  try {
    return readdirSync(path).sort()
  } catch {
    return []
  }
}

/** Whether opening the file or folder fails for want of permission. */
export function isDenied(...path: string[]): boolean {
  try {
    readFileSync(join(...path))
    return false
  } catch (error) {
    return ['EACCES', 'EPERM'].includes((error as NodeJS.ErrnoException).code ?? '')
  }
}

/** Whether a listed entry is a link that leads nowhere. */
export const isDangling = (...path: string[]): boolean => !existsSync(join(...path))

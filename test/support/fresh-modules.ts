/**
 * Runs before each test file that shares a process. The file then gets its own copy of every module
 * of src and test, so that no choice of back end, instance or cache reaches it from another file.
 */
import { vi } from 'vitest'

vi.resetModules()

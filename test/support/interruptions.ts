/** Real ways in which an engine ends a call in the middle of a module. */
import { runInNewContext } from 'node:vm'

/** Ends `call`, made again and again, by a timeout. No `finally` runs then. */
export function timeOut(call) {
  try {
    runInNewContext('for (;;) call()', { call }, { timeout: 2 })
  } catch (error) {
    if (error.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error
  }
}

/**
 * Makes `call` with no stack left, and then with one more frame each time until it succeeds. So
 * the stack overflows at every depth that it reaches. Gives the result, and what else was thrown.
 */
export function climbFromOverflow(call) {
  const errors = []
  function descend() {
    try {
      return descend()
    } catch (error) {
      errors[errors.length] = error
      return call()
    }
  }
  const result = descend()
  return {
    result,
    overflows: errors.length,
    others: errors.filter(({ message }) => !/call stack/.test(message)),
  }
}

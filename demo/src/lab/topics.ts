import { choice } from '../selection.js'

/** Links carry these names, so none may change. */
export const topic = choice('topic', ['formula', 'curve', 'steps', 'collapse', 'leakage'])

/** The module whose compilation tells `isSupported` its answer. */
import type { Kind } from '../../wasm/module.js'

export default {
  modules: [
    {
      name: 'probe',
      kind: 'probe',
      secrecy: 'none',
      entry: 'entry/probe.c',
      constants: {},
      stackBytes: 16,
    },
  ],
} satisfies Kind

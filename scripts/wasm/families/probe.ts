import type { Family } from '../module.js'

export default {
  modules: [{ name: 'probe', entry: 'entry/probe.c', constants: [], stackBytes: 16 }],
} satisfies Family

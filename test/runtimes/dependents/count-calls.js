/** Counts the calls into the kernels: each ends with one wipe. */
let calls = 0

WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, [module]) {
    const { exports } = new Instance(module)
    const wipe = (everything) => {
      calls++
      exports.wipe(everything)
    }
    return { exports: { ...exports, wipe } }
  },
})

/** The result of `work`, and how many calls it made once its modules were started. */
export async function counted(work) {
  await work()
  const before = calls
  return { result: await work(), calls: calls - before }
}

/** The script of a pool's worker, in a browser or in Node. It holds no curve: tasks bring theirs. */
import type { CodedError } from '../../errors.js'
import { setBackend } from '../../runtime/backend.js'
import type { Kernel } from '../exchange/abi.js'
import { kernelLoader } from '../exchange/loader.js'
import { unwrap } from '../exchange/outcome.js'
import type { Reply, Task } from './messages.js'
import { workerThreads } from './node-modules.js'

const kernels = new Map<string, () => Kernel>()

function derive({ curve, modules, backend, secretKey, cofactor, tags, points }: Task): Reply {
  if (modules) kernels.set(curve, kernelLoader(modules))
  const kernel = kernels.get(curve)
  if (!kernel) throw new Error(`The worker was never sent ${curve}.`)
  setBackend(backend)

  const size = secretKey.length
  const records = Array.from(tags, (tag, i) => {
    return { tag, bytes: points.subarray(2 * size * i, 2 * size * (i + 1)), prefixed: false }
  })
  const secrets = new Uint8Array(size * tags.length)
  const valid = new Uint8Array(tags.length)
  const products = unwrap(curve, kernel().multiplyBatch(secretKey, records, cofactor))
  for (const [i, product] of products.entries()) {
    if (!product) continue
    secrets.set(product, size * i)
    product.fill(0)
    valid[i] = 1
  }
  return { secrets, valid }
}

function answer(task: Task, send: (reply: Reply, transfer: ArrayBuffer[]) => void): void {
  try {
    const reply = derive(task)
    send(reply, 'secrets' in reply ? [reply.secrets.buffer] : [])
  } catch (error) {
    const { code = 'worker-failed', message } = error as CodedError
    send({ code, message }, [])
  } finally {
    task.secretKey.fill(0)
  }
}

const port = workerThreads()?.parentPort
if (port) {
  port.on('message', (task) => answer(task, (reply, transfer) => port.postMessage(reply, transfer)))
} else {
  addEventListener('message', ({ data }: MessageEvent<Task>) =>
    answer(data, (reply, transfer) => postMessage(reply, { transfer })),
  )
}

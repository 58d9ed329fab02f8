/** The script of a pool's worker, in a browser or in Node. It holds no curve: tasks bring theirs. */
import type { CodedError } from '../../errors.js'
import { abiVersion as version } from '../../generated/abi-version.js'
import { setBackend } from '../../runtime/backend.js'
import type { Bytes } from '../../runtime/bytes.js'
import { kernelLoader } from '../common/loader.js'
import { type Kernel, multiplyRecords, unwrap } from '../exchange/abi.js'
import type { Reply, WorkerTask } from './messages.js'
import { workerThreads } from './node-modules.js'

const kernels = new Map<string, () => Kernel>()

function derive(task: WorkerTask): Bytes {
  if (task.version !== version)
    throw new Error('This pool-worker.js is of another version of curvewatt.')
  const { curve, builds, backend, secretKey, cofactor, output, records } = task
  if (builds) kernels.set(curve, kernelLoader(builds))
  const kernel = kernels.get(curve)
  if (!kernel) throw new Error(`The worker was never sent ${curve}.`)
  setBackend(backend)
  return unwrap(curve, multiplyRecords(kernel(), secretKey, records, cofactor, output))
}

function answer(task: WorkerTask, send: (reply: Reply, transfer: ArrayBuffer[]) => void): void {
  try {
    const records = derive(task)
    send({ version, records }, [records.buffer])
  } catch (error) {
    const { code = 'worker-failed', message } = error as CodedError
    send({ version, code, message }, [])
  } finally {
    task.secretKey.fill(0)
  }
}

const port = workerThreads()?.parentPort
if (port) {
  port.on('message', (task) => answer(task, (reply, transfer) => port.postMessage(reply, transfer)))
} else {
  addEventListener('message', ({ data }: MessageEvent<WorkerTask>) =>
    answer(data, (reply, transfer) => postMessage(reply, { transfer })),
  )
}

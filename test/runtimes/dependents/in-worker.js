// An application that uses noble only in a worker.
import { Worker } from 'node:worker_threads'

new Worker(new URL('./direct.js', import.meta.url))

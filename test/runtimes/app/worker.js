import { exchange } from './exchange.js'

postMessage(exchange())

import { exchange } from './exchange.js'

export default { test: () => console.log(JSON.stringify({ exchange: exchange() })) }

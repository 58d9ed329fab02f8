export { createPool, type Pool, type PoolDeriveOptions, type PoolOptions } from '../pool/pool.js'

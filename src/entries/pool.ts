export {
  createPool,
  type Pool,
  type PoolDeriveOptions,
  type PoolOptions,
} from '../crypto/pool/pool.js'

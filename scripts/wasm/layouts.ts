/** The constants that C takes from the layout tables in src, so that both sides read one source. */
import * as exchange from '../../src/crypto/exchange/layout.js'
import { hooks, TRACE_EVENT_WORDS } from '../../src/study/recording-layout.js'
import { type Constants, numbered, statusConstants } from './constants.js'

/** What curve/parameters.h states. */
export const recordConstants = (fieldBytes: number): Constants => ({
  FORM_X: exchange.FORM_X,
  FORM_COLLAPSED: exchange.FORM_COLLAPSED,
  FORM_COMPRESSED: exchange.FORM_COMPRESSED,
  FORM_UNCOMPRESSED: exchange.FORM_UNCOMPRESSED,
  ...statusConstants(exchange.failures),
  STATUS_NO_TABLES: exchange.STATUS_NO_TABLES,
  TAG_ODD: exchange.TAG_ODD,
  RECORD_BYTES: exchange.recordBytes(fieldBytes),
  SEED_BYTES: exchange.seedBytes(fieldBytes),
  BATCH_CAPACITY: exchange.BATCH_CAPACITY,
  SMALLEST_BATCH: exchange.SMALLEST_BATCH,
  SMALLEST_FIXED_BATCH: exchange.SMALLEST_FIXED_BATCH,
})

/** What entry/trace_parameters.h states. */
export const traceConstants = (capacity: number): Constants => ({
  ...numbered('OP', [...hooks, 'kinds']),
  TRACE_CAPACITY: capacity,
  TRACE_EVENT_WORDS,
})

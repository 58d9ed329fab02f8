/** The constants that C takes from the layout tables in src, so that both sides read one source. */
import * as records from '../../src/crypto/common/layout.js'
import { hooks } from '../../src/study/recording-layout.js'
import { type Constants, numbered, statusConstants } from './constants.js'

/** What curve/parameters.h states. */
export const recordConstants = (fieldBytes: number): Constants => ({
  FORM_X: records.FORM_X,
  FORM_COLLAPSED: records.FORM_COLLAPSED,
  FORM_COMPRESSED: records.FORM_COMPRESSED,
  FORM_UNCOMPRESSED: records.FORM_UNCOMPRESSED,
  ...statusConstants(records.failures),
  STATUS_NO_TABLES: records.STATUS_NO_TABLES,
  TAG_ODD: records.TAG_ODD,
  RECORD_BYTES: records.recordBytes(fieldBytes),
  SEED_BYTES: records.seedBytes(fieldBytes),
  BATCH_CAPACITY: records.BATCH_CAPACITY,
  SMALLEST_BATCH: records.SMALLEST_BATCH,
  SMALLEST_FIXED_BATCH: records.SMALLEST_FIXED_BATCH,
})

/** What entry/trace_parameters.h states. */
export const traceConstants: Constants = numbered('OP', [...hooks, 'kinds'])

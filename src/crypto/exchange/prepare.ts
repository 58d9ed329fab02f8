/** `prepare`: a peer that is used again and again. */
import { assertBytes, type Bytes } from '../../runtime/bytes.js'
import { copyInput } from '../../runtime/guard.js'
import type { Outcome } from '../../runtime/status.js'
import { scalarList } from '../common/arguments.js'
import { multiply } from '../common/curve-abi.js'
import { FORM_X, recordBytes } from '../common/layout.js'
import type { PointSettings } from '../common/point-options.js'
import { type PointRecord, pointInput } from '../common/records.js'
import type { BareForm } from '../common/types.js'
import { type Kernel, unwrap, unwrapEach } from './abi.js'
import { buildTables, type Tables } from './fixed-abi.js'
import { exchangeSettings } from './options.js'
import type { DeriveOptions, PreparedKey } from './types.js'

interface KeyFormat {
  readonly name: string
  readonly fieldBytes: number
  readonly bareForm?: BareForm
}

/** The same point in bytes of our own, which the caller cannot change. */
function copyOf(point: PointRecord, fieldBytes: number): PointRecord {
  const record = new Uint8Array(recordBytes(fieldBytes))
  const input = pointInput(point, 0, fieldBytes)
  copyInput(record, input)
  return { tag: point.tag, bytes: record.subarray(1, input[1] + input[2]), prefixed: false }
}

/**
 * Throws if the point is invalid. `defaults` are the `cofactor` and `output` that `prepare` itself
 * was given.
 */
export function prepareKey(
  format: KeyFormat,
  kernel: () => Kernel,
  callersPoint: PointRecord,
  defaults: PointSettings,
): PreparedKey {
  const { name, fieldBytes } = format
  const point = copyOf(callersPoint, fieldBytes)

  // Limbs differ between the builds, so after setBackend the other one needs tables of its own.
  const built = new Map<Kernel, Tables | null>()
  function tablesOn(running: Kernel): Tables | null {
    if (!built.has(running)) {
      const tables = buildTables(running, point)
      built.set(running, tables === null ? null : unwrap(name, tables))
    }
    return built.get(running) ?? null
  }

  // Where there are no tables, the point is validated by an exchange with a key that is no secret.
  if (!tablesOn(kernel())) {
    unwrap(name, multiply(kernel(), new Uint8Array(fieldBytes).fill(1, 2), point, FORM_X))
  }

  const settings = (options?: DeriveOptions) => exchangeSettings(format, options, defaults)

  // A curve that has tables has cofactor 1, or clears it in every secret key.
  return Object.freeze<PreparedKey>({
    deriveSecret(secretKey, options?: DeriveOptions): Bytes {
      const { output, cofactor } = settings(options)
      assertBytes(secretKey, `The ${name} secret key`, fieldBytes)
      const running = kernel()
      const fast = tablesOn(running)?.multiply(secretKey, output)
      return unwrap(name, fast ?? multiply(running, secretKey, point, output, cofactor))
    },
    deriveSecrets(secretKeys, options?: DeriveOptions): Bytes[] {
      const { output, cofactor } = settings(options)
      const keys = scalarList(secretKeys, 'secret key', format)
      const running = kernel()
      const outcomes: Outcome<Outcome<Bytes>[]> =
        tablesOn(running)?.multiplyMany(keys, output) ??
        keys.map((secretKey) => multiply(running, secretKey, point, output, cofactor))
      return unwrapEach(name, outcomes)
    },
  })
}

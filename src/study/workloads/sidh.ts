import {
  type SidhName,
  type SidhOperationId,
  type SidhOperationKind,
  type SidhRole,
  type SidhStep,
  sidhNames,
  sidhOperationIds,
  sidhOperationKinds,
  sidhRoles,
  sidhSteps,
  sidhWarning,
} from '../../catalog/sidh.js'
import { checkResult, cycle, sameBytes } from './support.js'
import type { Workload, WorkloadEntry, WorkloadFamily } from './types.js'
import { wholeExchange, wholeExchangeDescription } from './whole-exchange.js'

const peerCount = 2

const modules = {
  p503: {
    exchange: async () => (await import('../sidh/p503.js')).p503,
    lab: async () => (await import('../sidh/p503-lab.js')).p503Lab,
  },
  p751: {
    exchange: async () => (await import('../sidh/p751.js')).p751,
    lab: async () => (await import('../sidh/p751-lab.js')).p751Lab,
  },
}

async function loadStep(name: SidhName, role: SidhRole, step: SidhStep): Promise<Workload> {
  const sidh = await modules[name].exchange()
  const lab = await modules[name].lab()
  const [self, other] = role === 'alice' ? [sidh.alice, sidh.bob] : [sidh.bob, sidh.alice]
  const { secretKey, publicKey } = self.keygen()
  const peers = Array.from({ length: peerCount }, () => other.keygen())
  // Keys that agree on a secret are right: the check of `derive` is the check of `keygen` too.
  const agree = peers.every((peer) =>
    sameBytes(
      self.deriveSecret(secretKey, peer.publicKey),
      other.deriveSecret(peer.secretKey, publicKey),
    ),
  )
  checkResult(agree, `The two sides of ${name}/${role}/${step} derived different secrets`)
  const nextPeer = cycle(peers)
  return {
    run:
      step === 'keygen'
        ? () => self.keygen()
        : () => self.deriveSecret(secretKey, nextPeer().publicKey),
    counts: lab.countStep(role, step),
    wireBytes: { uncompressed: publicKey.length },
    note: sidhWarning,
    backend: sidh.backend(),
  }
}

async function loadWhole(name: SidhName): Promise<Workload> {
  const sidh = await modules[name].exchange()
  const workload = wholeExchange(`${name}/exchange`, sidh.alice, sidh.bob)
  return { ...workload, note: sidhWarning, backend: sidh.backend() }
}

async function loadOperation(name: SidhName, id: SidhOperationId): Promise<Workload> {
  const lab = await modules[name].lab()
  const timed = lab.operation(id)
  const affine = timed.coordinates === 'affine'
  // The two coordinate systems share no formula, so each checks the other's x. A tripling
  // gives the same point as the addition, [2]P + P.
  const same = timed.operation === 'triple' ? 'add' : timed.operation
  const check = lab.operation(affine ? `projective/${same}` : `affine/${same}/safegcd`)
  const [point, x] = affine ? [timed.result(), check.result()] : [check.result(), timed.result()]
  checkResult(sameBytes(point.subarray(0, x.length), x), `${name}/${id} disagrees with ${check.id}`)
  // Enough in one call that the call itself costs nothing.
  const operations = affine ? 1 : 64
  return {
    run: () => timed.repeat(operations),
    operations,
    counts: timed.count(),
    note: sidhWarning,
    backend: 'simd',
  }
}

const stepDescriptions = {
  keygen: 'a new key pair',
  derive: "deriveSecret from a peer's key bytes",
}

function describeOperation({ coordinates, operation, inversion }: SidhOperationKind): string {
  const what = { double: 'doubling', triple: 'tripling', add: 'addition' }[operation]
  const how = coordinates === 'affine' ? `affine ${what} (${inversion})` : `x-only ${what}`
  return `One ${how} over the field of SIDH (broken)`
}

/** The four steps of SIDH, all four together, and single point operations on its curves. */
export const sidhFamily: WorkloadFamily = {
  name: 'sidh',
  entries: () =>
    sidhNames.flatMap((name): WorkloadEntry[] => [
      ...sidhRoles.flatMap((role) =>
        sidhSteps.map((step) => ({
          id: `${name}/${role}/${step}`,
          description: `SIDH (broken in 2022): ${stepDescriptions[step]}`,
          load: () => loadStep(name, role, step),
        })),
      ),
      {
        id: `${name}/exchange`,
        description: `SIDH (broken in 2022). ${wholeExchangeDescription}`,
        load: () => loadWhole(name),
      },
      ...sidhOperationIds.map((id) => ({
        id: `${name}/${id}`,
        description: describeOperation(sidhOperationKinds[id]),
        load: () => loadOperation(name, id),
      })),
    ]),
}

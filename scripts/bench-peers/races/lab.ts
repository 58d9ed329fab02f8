/**
 * The lab's variants against an earlier commit's, two lanes against one, and a curve that is defined
 * at run time against the same curve in noble.
 */
import { weierstrass } from '@noble/curves/abstract/weierstrass.js'
import * as lab from '../../../src/entries/lab.js'
import { inTurn } from '../inputs.js'
import { type Contestant, type Entrants, once } from '../race.js'

const VARIANTS = [
  'P-192/jacobian-full-general/binary/fermat',
  'P-256/jacobian/wnaf5/safegcd',
  'P-256/projective/ladder/safegcd',
  'P-256/affine/naf/safegcd',
  'secp256k1/jacobian/wnaf5/safegcd',
  'P-384/jacobian/wnaf5/safegcd',
  'P-521/jacobian/wnaf5/safegcd',
  'edwards192/unified/binary/fermat',
  'edwards25519/extended/wnaf5/safegcd',
  'B-163/lopez-dahab-x/ladder/itoh-tsujii',
  'B-163/lopez-dahab/wnaf5/itoh-tsujii',
  'B-163/affine/naf/divider',
  'K-233/lopez-dahab-x/ladder/itoh-tsujii',
  'B-283/jacobian/naf/itoh-tsujii',
]

const ON_TWO_LANES = [
  'P-256/jacobian/wnaf5/safegcd',
  'P-384/jacobian/wnaf5/safegcd',
  'edwards25519/extended/wnaf5/safegcd',
]

/** From GB/T 32918.5. Neither library has code for its prime. */
const SM2 = {
  p: 0xfffffffeffffffffffffffffffffffffffffffff00000000ffffffffffffffffn,
  a: 0xfffffffeffffffffffffffffffffffffffffffff00000000fffffffffffffffcn,
  b: 0x28e9fa9e9d9f5e344d5a9e4bcf6509a7f39789f515ab8f92ddbcbd414d940e93n,
  n: 0xfffffffeffffffffffffffffffffffff7203df6b21c6052b53bbf40939d54123n,
  Gx: 0x32c4ae2c1f1981195f9904466a39c9948fe30bbff2660be1715a4589334c74c7n,
  Gy: 0xbc3736a2f4f6779c59bdcee36b692153d0a9877cc62a474002df32e52139f0a0n,
  h: 1n,
}

function timed({ getVariant }: typeof lab, id: string, who: string, lanes = ''): Contestant {
  return once(`${id}: ${who}`, getVariant(id + lanes).workload().run)
}

/** Both go from an affine point in bigints to another, and neither has a table for that point. */
function onDefinedCurve(): Contestant[] {
  const { p, a, b, n, h, Gx, Gy } = SM2
  const record = { p, a, b, generator: { x: Gx, y: Gy }, order: n, cofactor: h }
  const curve = lab.defineCurve({ name: 'SM2', form: 'weierstrass', ...record })
  const variant = lab.getVariant({ curve, coordinates: 'jacobian', algorithm: 'wnaf5' })
  const Point = weierstrass(SM2)
  const point = Point.BASE.double().toAffine()
  const scalars = lab.sampleScalars('P-256').map((k) => k % n)
  const ours = (i: number) => variant.multiply(inTurn(scalars, i), point)
  const theirs = (i: number) =>
    Point.fromAffine(point).multiplyUnsafe(inTurn(scalars, i)).toAffine()
  if (ours(0)?.y !== theirs(0).y) throw new Error('noble and the lab disagree on SM2')
  return [once(`${variant.id}: curvewatt`, ours), once(`${variant.id}: noble`, theirs)]
}

const entrants: Entrants = async ({ wants, earlier }) => {
  if (!wants('lab')) return []
  const before = await earlier<typeof lab>('lab')
  return [
    ...VARIANTS.map((id) => timed(lab, id, 'curvewatt')),
    ...(before ? VARIANTS.map((id) => timed(before, id, 'earlier')) : []),
    ...ON_TWO_LANES.map((id) => timed(lab, id, 'two lanes', '/2-lanes')),
    ...onDefinedCurve(),
  ]
}

export default entrants

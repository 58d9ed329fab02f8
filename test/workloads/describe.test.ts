import { describe, expect, test } from 'vitest'
import { listVariants } from '../../src/entries/lab.js'
import {
  describeWorkload,
  listSchemes,
  listWorkloads,
  loadCurve,
  loadKem,
} from '../../src/entries/workloads.js'
import { listNodeWorkloads } from '../../src/node/node-workloads.js'

describe('describeWorkload', () => {
  test('gives a rival the scheme and the job of the workload that it names as ours', () => {
    const listed = listNodeWorkloads()
    expect(listed.filter(({ rivalOf }) => rivalOf).length).toBeGreaterThan(10)
    for (const { id, rivalOf, family } of listed) {
      const { scheme, job, maker, isBroken } = describeWorkload(id)
      expect([`${scheme}/${job}`, maker !== 'curvewatt', isBroken], id).toEqual([
        rivalOf ?? id,
        rivalOf !== undefined,
        family === 'sidh',
      ])
    }
  })

  test('finds the parts of the lab’s variants, and of nothing else', () => {
    const found = listWorkloads().flatMap(({ id }) => {
      const { scheme, variant } = describeWorkload(id)
      return variant && scheme === 'B-163' ? [{ id, ...variant }] : []
    })
    expect(found).toEqual(
      listVariants({ curve: 'B-163' }).map(({ id, coordinates, algorithm, inversion }) => ({
        id,
        coordinates,
        algorithm,
        inversion,
        lanes: 1,
      })),
    )
    expect(describeWorkload('SM2/mine/naf/safegcd/2-lanes').variant).toMatchObject({ lanes: 2 })
    expect(describeWorkload('my task')).toMatchObject({ scheme: 'my task', job: '' })
  })
})

test('listSchemes names the curves and KEMs that have a whole exchange', () => {
  const exchanged = listWorkloads()
    .map(({ id }) => describeWorkload(id))
    .filter(({ job, maker, isBroken }) => job === 'exchange' && maker === 'curvewatt' && !isBroken)
  expect(listSchemes().map(({ name }) => name)).toEqual(exchanged.map(({ scheme }) => scheme))
})

test('loadCurve and loadKem take the aliases that patterns do, and no other name', async () => {
  expect((await loadCurve('prime256v1')).name).toBe('P-256')
  expect((await loadKem('x-wing')).name).toBe('MLKEM768-X25519')
  for (const load of [loadCurve, loadKem]) {
    await expect(load('constructor')).rejects.toMatchObject({ code: 'workload-unavailable' })
  }
})

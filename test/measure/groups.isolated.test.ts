import { expect, test } from 'vitest'
import { withoutInterruptions } from '../../scripts/bench-peers/interruptions.js'
import { measure, ratio } from '../../src/entries/measure.js'
import { expectWithin } from './support.js'
import { virtualMachine } from './virtual-machine.js'

const brief = { windowSeconds: 0.01, warmUpSeconds: 0, seed: 1 }
const names = ['a1', 'b1', 'c1', 'a2', 'b2', 'c2']

test('rivals run in a row, and both the groups and their members are shuffled', async () => {
  const machine = virtualMachine()
  const tasks = Object.fromEntries(names.map((name) => [name, () => machine.work(5)]))
  const { windows } = await measure(tasks, { ...brief, rounds: 40, groupOf: (name) => name[0] })
  const orders = Array.from({ length: 40 }, (_, round) =>
    windows.filter((window) => window.round === round).map(({ workload }) => workload),
  )
  for (const order of orders) {
    expect(order.toSorted()).toEqual(names.toSorted())
    expect(order.join('')).toMatch(/^((.)\d\2\d){3}$/)
  }
  expect(new Set(orders.map(([first]) => first)).size).toBe(names.length)
})

test('groupOf must be a function', async () => {
  const refused = measure({ one() {} }, { groupOf: 'curve' as never })
  await expect(refused).rejects.toMatchObject({ code: 'invalid-option' })
})

test('a task is called from several depths of the stack', async () => {
  const machine = virtualMachine()
  const depths = new Set()
  const { stackTraceLimit } = Error
  Error.stackTraceLimit = 200
  const run = () => {
    depths.add(new Error().stack.split('\n').length)
    machine.work(10)
  }
  await measure({ run }, { ...brief, rounds: 40 }).finally(() => {
    Error.stackTraceLimit = stackTraceLimit
  })
  expect(depths.size).toBeGreaterThan(10)
})

test('a race drops an interrupted window, and keeps a steady loss', async () => {
  const machine = virtualMachine()
  let pause = 0
  const report = await measure(
    { ours: () => machine.work(10 + pause), theirs: () => machine.work(30) },
    {
      ...brief,
      rounds: 5,
      onProgress: ({ done }) => {
        pause = done === 2 ? 90 : 0
      },
    },
  )
  const kept = withoutInterruptions(report)
  expect(kept.windows.filter(({ dropped }) => dropped)).toMatchObject([
    { workload: 'ours', round: 2 },
  ])
  expectWithin(ratio(kept, 'theirs', 'ours').mean, 3, 0.01)
})

/** The recipe of docs/overlay.md for HPKE and MLS, from the packed package. */
import { deepStrictEqual, ok, rejects, strictEqual } from 'node:assert'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { DecapError, EncapError } from '@hpke/common'
import { XWing } from '@hpke/hybridkem-x-wing'
import type { Checks } from '../check.js'
import { dependents } from '../dependents.js'
import { run } from '../programs.js'

export const checks: Checks = {
  async "recipe: X-Wing for HPKE, against @hpke's own"() {
    const file = pathToFileURL(join((await dependents()).root, 'x-wing.js'))
    const [ours, theirs] = [new (await import(file.href)).FastXWing(), new XWing()]
    const ikm = Buffer.from('a view into a larger buffer').subarray(2)
    deepStrictEqual(await ours.deriveKeyPair(ikm), await theirs.deriveKeyPair(ikm))

    const keys = await ours.generateKeyPair()
    for (const [from, to] of [
      [ours, theirs],
      [theirs, ours],
    ]) {
      const { enc, sharedSecret } = await from.encap({ recipientPublicKey: keys.publicKey })
      for (const recipientKey of [keys, keys.privateKey])
        deepStrictEqual(await to.decap({ enc, recipientKey }), sharedSecret)
    }
    const ofZeros = await ours.deserializePublicKey(new ArrayBuffer(1216))
    await rejects(ours.encap({ recipientPublicKey: ofZeros }), EncapError)
    await rejects(ours.decap({ enc: new ArrayBuffer(1120), recipientKey: keys }), DecapError)
  },
  async 'recipe: MLS under ts-mls, in a group with members that do not follow it'() {
    const output = await run(process.execPath, ['mixed-group.js'], {
      cwd: (await dependents()).root,
    })
    const outcomes = JSON.parse(output)
    deepStrictEqual(
      outcomes.map(({ result }) => result),
      Array(4).fill('hello'),
    )
    const [neither, founder, others, all] = outcomes.map(({ calls }) => calls)
    strictEqual(neither, 0)
    ok(founder > 0 && others > 0)
    strictEqual(all, founder + others)
    return `${all} calls of the kernels`
  },
}

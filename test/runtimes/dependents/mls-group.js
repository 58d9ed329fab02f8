/** The life of an MLS group on X-Wing, in ts-mls. */
import {
  createApplicationMessage,
  createCommit,
  createGroup,
  defaultCapabilities,
  defaultLifetime,
  emptyPskIndex,
  generateKeyPackage,
  getCiphersuiteFromName,
  getCiphersuiteImpl,
  joinGroup,
  processPrivateMessage,
} from 'ts-mls'
import { hello, textOf } from './inputs.js'

export const usualCiphersuite = () =>
  getCiphersuiteImpl(getCiphersuiteFromName('MLS_256_XWING_AES256GCM_SHA512_Ed25519'))

function keyPackageOf(index, suite) {
  const credential = { credentialType: 'basic', identity: Uint8Array.of(index >> 8, index) }
  return generateKeyPackage(credential, defaultCapabilities(), defaultLifetime, [], suite)
}

/**
 * All make their keys, and the founder adds them in one commit. The last member joins, renews its
 * keys and writes to the group. Gives the text that the founder reads.
 */
export async function runGroup(size, founderSuite, memberSuite) {
  const founder = await keyPackageOf(0, founderSuite)
  const members = []
  for (let index = 1; index < size; index++) members.push(await keyPackageOf(index, memberSuite))
  const { publicPackage, privatePackage } = founder
  const state = await createGroup(hello, publicPackage, privatePackage, [], founderSuite)
  const extraProposals = members.map((member) => ({
    proposalType: 'add',
    add: { keyPackage: member.publicPackage },
  }))
  const added = await createCommit({ state, cipherSuite: founderSuite }, { extraProposals })

  const last = members.at(-1)
  const joined = await joinGroup(
    added.welcome,
    last.publicPackage,
    last.privatePackage,
    emptyPskIndex,
    memberSuite,
    added.newState.ratchetTree,
  )
  const renewed = await createCommit({ state: joined, cipherSuite: memberSuite })
  const written = await createApplicationMessage(renewed.newState, hello, memberSuite)

  const receive = ({ newState }, { privateMessage }) =>
    processPrivateMessage(newState, privateMessage, emptyPskIndex, founderSuite)
  return textOf((await receive(await receive(added, renewed.commit), written)).message)
}

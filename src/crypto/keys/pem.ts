/** PEM (RFC 7468), read laxly: white space is free, and text outside the blocks is ignored. */
import { codedError } from '../../errors.js'
import { fromBase64, leavingNoMatch, toBase64 } from '../common/spelling.js'
import type { Chooser, Part } from './parts.js'
import { readDer } from './read-der.js'
import {
  certificate,
  certificateRequest,
  encrypted,
  malformed,
  otherAlgorithm,
  parametersOnly,
  quoted,
  sshKey,
  truncated,
} from './refusals.js'

interface Block {
  readonly label: string
  readonly body: string
}

export const isPem = (text: string): boolean => /-{4} ?(BEGIN|END )/.test(text)

function blocksOf(text: string): Block[] {
  // Split leaves each boundary's word and label, then the text up to the next boundary.
  const [before = '', ...pieces] = text.split(/-{5}(BEGIN|END) ([A-Z\d #.]{1,40})-{5}/)
  const blocks: Block[] = []
  for (let index = 0; index < pieces.length; index += 6) {
    const [begin, label = '', body = '', end, endLabel] = pieces.slice(index, index + 5)
    if (begin !== 'BEGIN') throw truncated('a PEM block has no BEGIN line')
    if (end !== 'END') throw truncated('a PEM block has no END line')
    if (endLabel !== label) throw malformed('its BEGIN and END lines have different labels')
    blocks.push({ label, body })
  }
  if (isPem(pieces.at(-1) ?? before)) throw truncated('a BEGIN or END line is incomplete')
  return blocks
}

const isKey = ({ label }: Block): boolean => / KEY\b/.test(label)

function refusal({ label }: Block): Error {
  if (label === 'EC PARAMETERS') return parametersOnly()
  if (label.includes('CERTIFICATE REQUEST')) return certificateRequest('pem')
  if (label.includes('CERTIFICATE')) return certificate('pem')
  if (label.startsWith('OPENSSH')) return sshKey('secret')
  if (label.startsWith('RSA')) return otherAlgorithm('an RSA')
  if (label.startsWith('DSA')) return otherAlgorithm('a DSA')
  return codedError('not-a-key', `A PEM block of the kind ${quoted(label)} holds no usable key.`)
}

function readBlock(block: Block, choose: Chooser): Part[] {
  if (!/^((EC |ENCRYPTED )?(PRIVATE|PUBLIC) KEY|EC PARAMETERS)$/.test(block.label)) {
    throw refusal(block)
  }
  if (/Proc-Type:\s*4,\s*ENCRYPTED/.test(block.body)) throw encrypted('pem')
  const der = fromBase64(block.body)
  if (der?.length) return readDer(der, 'pem', choose)
  throw /^[\w\s+/=]*$/.test(block.body)
    ? truncated('its base64 is incomplete')
    : malformed('its PEM block holds characters that are not base64')
}

/** Reads every key and curve in the text. Certificates beside a key are passed over. */
export function readPem(text: string, choose: Chooser): Part[] {
  if (text.includes('BEGIN SSH2')) throw sshKey('rfc4716')
  const blocks = blocksOf(text)
  if (blocks[0] && !blocks.some(isKey)) throw refusal(blocks[0])
  return blocks
    .filter((block) => isKey(block) || block.label === 'EC PARAMETERS')
    .flatMap((block) => readBlock(block, choose))
}

export function writePem(label: string, der: Uint8Array): string {
  const body = leavingNoMatch(() => toBase64(der).replace(/.{1,64}/g, '$&\n'))
  return `-----BEGIN ${label}-----\n${body}-----END ${label}-----\n`
}

// An application that imports noble itself.
import { x25519 } from '@noble/curves/ed25519.js'
import { counted } from './count-calls.js'

const work = () => x25519.getPublicKey(new Uint8Array(32).fill(7)).length
counted(work).then((outcome) => console.log(JSON.stringify(outcome)))

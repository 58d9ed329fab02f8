import { Decrypter, Encrypter, generateHybridIdentity, identityToRecipient } from 'age-encryption'

export async function prepare() {
  const identity = await generateHybridIdentity()
  const [encrypter, decrypter] = [new Encrypter(), new Decrypter()]
  encrypter.addRecipient(await identityToRecipient(identity))
  decrypter.addIdentity(identity)
  return async () => decrypter.decrypt(await encrypter.encrypt('hello'), 'text')
}

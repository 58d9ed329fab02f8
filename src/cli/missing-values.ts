/** Commander takes whatever follows an option as its value, even another flag. This refuses that. */
import type { Command } from 'commander'
import { wrongCall } from './failure.js'

/** Flags, misspelt ones too. A lone dash, a negative number and `-key.pem` are values. */
const looksLikeFlag = (word: string): boolean => /^-(-|[a-z][a-z-]*$)/i.test(word)

/** `words` are the program's arguments. Call this once every command is registered. */
export function refuseMissingValues(program: Command, words: readonly string[]): void {
  let command = program
  for (const [index, word] of words.entries()) {
    if (word === '--') return
    command = command.commands.find((each) => each.name() === word) ?? command
    const option = command.options.find(({ short, long }) => word === short || word === long)
    const next = words[index + 1] ?? ''
    if (option?.required && looksLikeFlag(next)) {
      const remedy = `If that is the value, write ${option.long}=${next}`
      throw wrongCall(`${word} needs a value, but ${next} follows it. ${remedy}`)
    }
  }
}

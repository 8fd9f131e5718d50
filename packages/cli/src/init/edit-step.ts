import { isUtf8 } from 'node:buffer'
import { readFileSync } from 'node:fs'
import { applyInsertions, type Insertion } from './splice.js'
import { type Step, type Task, withReason } from './step.js'

export type Inserter = (source: string) => Insertion[]

/** Makes each set of insertions in the text that the one before has left. */
export const insertInTurn = (source: string, inserters: Inserter[]): string =>
  inserters.reduce((text, insertionsFor) => applyInsertions(text, insertionsFor(text)), source)

/** The step that makes these insertions in a file. Where finding them throws, the user is given the reason. */
export function editStep(file: string, byHand: Task, ...inserters: Inserter[]): Step | undefined {
  try {
    const bytes = readFileSync(file)
    if (!isUtf8(bytes)) throw new Error('it is not saved as UTF-8')
    // Unlike TextDecoder, this keeps a byte order mark.
    const before = bytes.toString()
    const after = insertInTurn(before, inserters)
    return after === before ? undefined : { byHand, edit: { file, before, after } }
  } catch (error) {
    return { byHand: withReason(byHand, error) }
  }
}

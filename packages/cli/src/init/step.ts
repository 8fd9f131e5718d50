import { reasonOf } from '@robotsmith/core/diagnostics'

export interface Task {
  /** What the user has to do, in whole sentences. */
  text: string
  /** Lines to paste. */
  lines?: string[]
}

export interface Edit {
  file: string
  /** A new file has none. */
  before?: string
  after: string
}

/** A piece of the set-up: how to do it by hand, and the edit that does it, where one is safe. */
export interface Step {
  byHand: Task
  edit?: Edit
}

export const withReason = (task: Task, error: unknown): Task => ({
  ...task,
  text: `${task.text} The file was not edited: ${reasonOf(error).replace(/\.$/, '')}.`,
})

/** The lines that an edit replaces, marked "-", and those that it writes, marked "+". */
export function changedLines({ before = '', after }: Edit): string[] {
  const linesOf = (text: string): string[] => text.replace(/^\ufeff/, '').split(/\r\n|\r|\n/)
  const missingFrom = (other: string, text: string): string[] => {
    const unmatched = linesOf(other)
    return linesOf(text).filter((line) => {
      const index = unmatched.indexOf(line)
      if (index >= 0) unmatched.splice(index, 1)
      return index < 0 && line.trim() !== ''
    })
  }
  return [
    ...missingFrom(after, before).map((line) => `- ${line}`),
    ...missingFrom(before, after).map((line) => `+ ${line}`),
  ]
}

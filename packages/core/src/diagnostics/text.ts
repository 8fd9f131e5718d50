// Control characters, line separators and the marks that reverse the direction of text.
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu
const LONGEST_QUOTE = 120

/** Spells out whatever a terminal or an editor would act on, so that it stays text. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

/** Users' text as it stands in a message. */
export function quote(text: string): string {
  const shown = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text
  return `"${printable(shown.replaceAll('\n', '\\n'))}"`
}

/** "U+200B" */
export const codePointName = (char: string): string =>
  `U+${char.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`

/** "a, b, c and 4 more" */
export function listSome(items: readonly string[], most = 3): string {
  const shown = items.slice(0, most).join(', ')
  return items.length > most ? `${shown} and ${items.length - most} more` : shown
}

export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`

export const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

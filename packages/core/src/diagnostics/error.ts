import { type Diagnostic, isError, mistake } from './diagnostic.js'
import { formatDiagnostic } from './format.js'

const MOST_IN_MESSAGE = 50

/** Thrown for a mistake in a config or an input. `diagnostics` holds every error, and the message lists them. */
export class RobotsError extends Error {
  declare readonly diagnostics: Diagnostic[]
  /** The config file that the diagnostics' paths point into, where there is one. */
  declare readonly file: string | undefined

  constructor(diagnostics: Diagnostic[], file?: string) {
    const errors = diagnostics.filter(isError)
    const lines = errors.slice(0, MOST_IN_MESSAGE).map((error) => formatDiagnostic(error, file))
    if (errors.length > MOST_IN_MESSAGE) lines.push(`…and ${errors.length - MOST_IN_MESSAGE} more errors.`)
    super(lines.join('\n'))
    // Frameworks print an error's stack and its enumerable fields. Neither helps to fix a config.
    Object.defineProperties(this, {
      name: { value: 'RobotsError', writable: true },
      diagnostics: { value: diagnostics },
      file: { value: file },
      // Node would print an error without frames in brackets, with the fields that a bundler has added.
      [Symbol.for('nodejs.util.inspect.custom')]: { value: () => this.stack },
    })
    // Rollup and Vite print the message and then the stack, from which they cut the message only if a line end follows.
    this.stack = `${this.name}: ${this.message}\n`
  }
}

/** The error for one mistake. */
export const errorOf = (...parts: Parameters<typeof mistake>): RobotsError => new RobotsError([mistake(...parts)])

/** Throws if any of the diagnostics is an error. */
export function stopOnErrors(diagnostics: Diagnostic[], file?: string): void {
  if (diagnostics.some(isError)) throw new RobotsError(diagnostics, file)
}

import type { RobotsConfig } from '@robotsmith/core/config'
import { type Diagnostic, errorOf, quote, RobotsError } from '@robotsmith/core/diagnostics'
import { type Diff, diff, isSame } from '@robotsmith/core/diff'
import { generate } from '@robotsmith/core/generate'
import { lint } from '@robotsmith/core/lint'
import { exceedsBytes, MAX_FILE_BYTES, type Reading, read } from '@robotsmith/core/protocol'
import { draftConfig, plain } from './draft.js'
import { effectiveLines } from './effective-lines.js'
import { printConfig } from './print.js'
import { selectorFor } from './selector.js'

export interface Imported {
  /** The text of a robots.config.ts. */
  source: string
  config: RobotsConfig
  diagnostics: Diagnostic[]
}

/** Giving a crawler `inherit: false` changes what those that fall back to it inherit, so one try is not enough. */
const MOST_TRIES = 4

/** A config that means the same to crawlers as the file, as `diff` has shown. */
export function importText(text: string): Imported {
  if (exceedsBytes(text, MAX_FILE_BYTES))
    throw errorOf(
      'too-large',
      'The file is larger than 500 KiB, and crawlers differ in how much of it they read.',
      'Shorten it, then import it.',
    )
  const effective = effectiveLines(text)
  const file = read(effective.kept)
  refuseTooManyLines(file)
  const alone = new Set<string>()

  for (let tries = 1; ; tries++) {
    const isLast = tries === MOST_TRIES
    const draft = draftConfig(file, effective, (name) => isLast || alone.has(name))
    const config = plain(draft) as RobotsConfig
    const changes = differences(effective.kept, config, isLast)
    if (isSame(changes))
      return {
        source: printConfig(draft, effective.notes),
        config,
        diagnostics: [...effective.diagnostics, ...repeatedAccidents(text), ...selectorFor(file)],
      }
    if (isLast) throw unproven(changes)
    for (const { userAgent = '' } of [...changes.verdicts, ...changes.directives]) alone.add(userAgent.toLowerCase())
  }
}

/** A config repeats a group's rules for each crawler that also has a group of its own, which may not fit in a file. */
function refuseTooManyLines(file: Reading): void {
  const obeyed = new Set([...file.named.keys()].map(file.obeyedBy))
  const lines = [...obeyed]
    .flatMap(({ groups }) => groups)
    .reduce((sum, { rules, directives }) => sum + rules.length + directives.length, 0)
  if (lines <= MAX_FILE_BYTES) return
  throw errorOf(
    'too-large',
    'With each crawler in one group, this file would be larger than 500 KiB.',
    'Merge its groups, then import it.',
  )
}

/** The likely accidents of the file that the config repeats. Linting the config would no longer find them. */
const repeatedAccidents = (text: string): Diagnostic[] =>
  lint(text)
    .filter(
      ({ code, severity }) =>
        severity !== 'info' && ['groups-merged', 'shared-rules-lost', 'search-blocked'].includes(code),
    )
    .map((found) => ({ ...found, hint: 'The config does the same. If that was not meant, correct it there.' }))

function differences(kept: string, config: RobotsConfig, isLast: boolean): Diff {
  try {
    return diff(kept, generate(config, { environment: 'production', env: {} }).text)
  } catch (error) {
    // Inherited rules are written out for each group, and may not fit.
    if (isLast || !(error instanceof RobotsError)) throw error
    return { verdicts: [], directives: [], exact: false }
  }
}

function unproven({ verdicts: [verdict], directives: [directive] }: Diff): RobotsError {
  const example = verdict ? `${quote(verdict.url)} for ${quote(verdict.userAgent)}` : directive && quote(directive.text)
  const message = example
    ? `No config was found that means the same as this file: they differ on ${example}.`
    : 'The file has too many wildcards to prove that a config means the same.'
  return errorOf('import-unproven', message, 'Fix what "robotsmith check" finds in the file, then import it.')
}

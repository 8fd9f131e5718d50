import type { Environment } from '../config/validate.js'
import type { Placed } from '../config/values.js'
import type { Diagnostic } from '../diagnostics/diagnostic.js'
import { errorOf } from '../diagnostics/error.js'
import { quote } from '../diagnostics/text.js'
import { exceedsBytes, MAX_FILE_BYTES } from '../protocol/limits.js'
import { outputGroups } from './groups.js'
import { resolveSitemaps, type SiteFacts } from './sitemaps.js'
import { type Written, writeText } from './text.js'

export interface EnvironmentFile extends Written {
  environment: Environment
  sitemaps: Placed[]
  /** Sitemaps that were left out, and why. */
  sitemapProblems: Diagnostic[]
}

/** One environment's file, not yet checked. */
export function makeFile(environment: Environment, facts: SiteFacts): EnvironmentFile {
  const { urls, problems } = resolveSitemaps(environment, facts)
  const groups = outputGroups(environment)
  const written = groups && writeText(environment, groups, urls)
  if (written && !exceedsBytes(written.text, MAX_FILE_BYTES))
    return { ...written, environment, sitemaps: urls, sitemapProblems: problems }
  throw errorOf(
    'too-large',
    `The file for ${quote(environment.name)} would be larger than 500 KiB, and Google ignores what comes after that.`,
    'Replace lists of paths with prefixes or wildcards. It also helps to have fewer groups, because each group repeats the shared rules.',
  )
}

// Shutting out Google must be meant. A forgotten variable or a misread condition does it as easily as a private site.
import type { Environment } from '../config/validate.js'
import type { Diagnostic } from '../diagnostics/diagnostic.js'
import { quote } from '../diagnostics/text.js'
import { makeFile } from './file.js'
import { indexingFinder, keepsOutOfSearch } from './indexing.js'
import { homeOf, type SiteFacts } from './sitemaps.js'

const ENGINES = ['Googlebot', 'bingbot']

export const OUT_OF_SEARCH = ['search-blocked', 'search-noindexed']

/** The errors for production's rules that keep Google or Bing from the home page, unless `lint` has a say on them. */
export function shutOutErrors(environment: Environment, facts: SiteFacts): Diagnostic[] {
  const { reading, placeOfLine } = makeFile(environment, facts)
  const home = homeOf(environment, facts)
  const rulesFor = indexingFinder(environment)
  const errors = new Map<string | undefined, Diagnostic>()
  const report = (code: string, path: string | undefined, effect: string): void => {
    if (!errors.has(path) && !environment.lint?.[code])
      errors.set(path, {
        code,
        severity: 'error',
        path,
        message: `${effect} in production, so the live site would drop out of its results.`,
        hint: hintFor(code, environment),
      })
  }
  for (const engine of ENGINES) {
    const { allowed, rule } = reading.match(engine, home)
    if (!allowed && rule) report('search-blocked', placeOfLine(rule.line, engine), `keeps ${engine} from the home page`)
    const hiding = rulesFor(engine, home).find(keepsOutOfSearch)
    if (hiding) report('search-noindexed', hiding.path, `tells ${engine} not to list ${quote(home)}`)
  }
  return [...errors.values()]
}

/** Puts those errors in place of the warnings that say the same. */
export const withShutOut = (found: Diagnostic[], errors: Diagnostic[]): Diagnostic[] => [
  ...errors,
  ...found.filter(({ code }) => !errors.some((error) => error.code === code)),
]

const hintFor = (code: string, { lint }: Environment): string =>
  [
    'If the site is public, remove or narrow this rule. If it depends on a variable, check that the variable is set.',
    'If it is for a staging site, remove it, and set ROBOTS_ENV=staging there. Previews and staging are closed without it.',
    `If the site is private, say so with ${lint ? `'${code}': 'off' under lint` : `lint: { '${code}': 'off' }`}.`,
  ].join('\n')

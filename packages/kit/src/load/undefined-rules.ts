// A misspelt name, as in `disallow: paths.hiden`, gives `undefined`. Taken as absent, it would drop rules in silence.
import { isPlain, keyPath, RULE_KEYS } from '@robotsmith/core/config'
import { type Diagnostic, mistake } from '@robotsmith/core/diagnostics'

/** The other keys that have rules inside. */
const HOLDERS = ['contentSignal', 'contentUsage', 'expect']

const HINT =
  'Look for a misspelt name or import. Where there may be no rules, write [] instead, as in "paths.extra ?? []", and spread it if it is inside a list.'

const CRAWLER_HINT = 'Look for a misspelt name or import. Only if the rule is for every crawler, write userAgent: "*".'

/** The errors for each rule of a config or an environment that is `undefined`, alone or in a list. */
export function undefinedRules(config: unknown, path = ''): Diagnostic[] {
  if (!isPlain(config)) return []
  const environments = !path && isPlain(config.environments) ? Object.entries(config.environments) : []
  return [
    ...Object.entries(config).flatMap(([key, value]) => undefinedIn(key, value, keyPath(path, key))),
    ...environments.flatMap(([name, own]) => undefinedRules(own, keyPath('environments', name))),
  ]
}

function undefinedIn(key: string, value: unknown, path: string): Diagnostic[] {
  // Without a userAgent, a rule is for every crawler.
  const isRule = RULE_KEYS.includes(key) || key === 'userAgent'
  const hint = key === 'userAgent' ? CRAWLER_HINT : HINT
  if (value === undefined) return isRule ? [mistake('invalid-value', "can't be undefined.", hint, { path })] : []
  // A config that holds itself has to end somewhere.
  if ((!isRule && !HOLDERS.includes(key)) || path.split(/[.[]/).length > 10) return []
  if (Array.isArray(value)) return value.flatMap((item, index) => undefinedIn(key, item, `${path}[${index}]`))
  return undefinedRules(value, path)
}

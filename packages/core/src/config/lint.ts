import { CHECKS, LINT_RULES, URL_CHECKS } from '../diagnostics/codes.js'
import { mistake } from '../diagnostics/diagnostic.js'
import { suggest } from '../diagnostics/suggest.js'
import type { LintSetting, LintSettings } from '../lint/settings.js'
import { readRules } from './rule-layers.js'
import type { FileConfig, OneOrMany } from './types.js'
import { definedEntries, keyPath, type ReportMistake } from './values.js'

type Given = Exclude<LintSetting, object> | { except: OneOrMany<string> }

export function readLint(given: FileConfig['lint'], place: string, report: ReportMistake): LintSettings {
  const codes = Object.keys({ ...LINT_RULES, ...CHECKS })
  const read = ([code, setting]: [string, Given]): [string, LintSetting] => {
    const path = keyPath(place, code)
    if (!codes.includes(code))
      report(mistake('unknown-key', 'is not the code of any check.', suggest(code, codes)), path)
    else if (typeof setting === 'object' && !URL_CHECKS.some((each) => each === code))
      report(
        mistake(
          'invalid-value',
          'has no findings about a URL, so it takes no paths.',
          "Give 'off', 'warning' or 'error'.",
        ),
        path,
      )
    if (typeof setting === 'string') return [code, setting]
    return [
      code,
      { except: readRules('disallow', setting.except, `${path}.except`, report).map(({ pattern }) => pattern) },
    ]
  }
  return Object.fromEntries(definedEntries<Given>(given).map(read))
}

import { CHECKS, LINT_RULES, URL_CHECKS } from '../diagnostics/codes.js'
import { suggest } from '../diagnostics/suggest.js'
import type { LintSetting, LintSettings } from '../lint/settings.js'
import type { Field } from './field.js'
import { readPaths } from './paths.js'
import type { FileConfig } from './types.js'

export function readLint(given: Field<FileConfig['lint']>): LintSettings {
  const codes = Object.keys({ ...LINT_RULES, ...CHECKS })
  const settings = given.entries().map(([code, field]): [string, LintSetting] => {
    const setting = field.value
    if (!codes.includes(code)) field.refuse('is not the code of any check.', suggest(code, codes), 'unknown-key')
    else if (typeof setting === 'object' && !URL_CHECKS.some((each) => each === code))
      field.refuse('has no findings about a URL, so it takes no paths.', "Give 'off', 'warning' or 'error'.")
    if (typeof setting === 'string') return [code, setting]
    return [code, { except: readPaths(field.with(setting).at('except')).map(({ value }) => value) }]
  })
  return Object.fromEntries(settings)
}

import { quote } from '../../diagnostics/text.js'
import type { LintRule } from '../rule.js'
import { directivesNamed } from '../walk.js'

/** Yandex can't read a `Clean-param`. */
export const cleanParamSyntax: LintRule = ({ file }, report) => {
  for (const { value, line } of directivesNamed(file, 'clean-param'))
    if (value.length > 500 || !/^[^\s&=?,/]+(&[^\s&=?,/]+)*(\s+[/*]\S*)?$/.test(value))
      report({
        line,
        message: `Yandex can't read ${quote(value)}.`,
        hint: 'Join the names with "&", then give an optional path, as in "ref&sid /shop/". The limit is 500 characters.',
      })
}

import { exceedsBytes, MAX_LINE_BYTES } from '../../protocol/limits.js'
import type { LintRule } from '../rule.js'

/** Google cuts this long line. */
export const lineTooLong: LintRule = ({ lines }, report) => {
  for (const { number: line, text, kind } of lines)
    if (kind !== 'comment' && exceedsBytes(text, MAX_LINE_BYTES))
      report({ line, message: `Google cuts this line after ${MAX_LINE_BYTES} bytes.`, hint: 'Shorten it.' })
}

import { isRule, knownKey, type Line, readLines } from '@robotsmith/core/protocol'

const CODE_FILE = /\.([cm]?[jt]sx?|astro|vue|svelte|jsonc?|ya?ml|toml|php|py|rb|go|sh|erb|ejs|njk|liquid|hbs|twig)$/i
const STATEMENT = /^\s*((import|export|const|function|def) |module\.exports\b|<\?php)/
const PLACEHOLDER = /\{\{|\{%|<%|\$\{/

const isDirective = ({ kind, key }: Line): boolean =>
  kind === 'other' ? knownKey(key) !== undefined : kind !== 'unreadable'

/** Whether a file is something that makes a robots.txt: code, a template or a tool's settings. Its lines may look like rules. */
export function isSourceCode(name: string, text: string): boolean {
  if (CODE_FILE.test(name)) return true
  let hasCode = false
  let hasText = false
  let hasDirective = false
  readLines(text, (line) => {
    if (line.kind === 'comment') return
    hasText = true
    hasDirective ||= isDirective(line)
    // Real files block paths such as /{{url}}, which crawlers find in a page's scripts.
    const isPathRule = isRule(line) && /^[/*]/.test(line.value)
    hasCode ||= STATEMENT.test(line.text) || (!isPathRule && PLACEHOLDER.test(line.key + line.value))
  })
  return hasCode || (hasText && !hasDirective)
}

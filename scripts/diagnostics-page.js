// Makes docs/diagnostics.md from the comments in the source. Run `npm run docs` to write it.
import { readFileSync, writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

const readSource = (path) => readFileSync(new URL(`../packages/core/src/${path}`, import.meta.url), 'utf8')
export const PAGE = new URL('../docs/diagnostics.md', import.meta.url)

const MARKS = { error: ' (error)', info: ' (note)' }

function row({ code, severity, comment = '' }) {
  const [meaning, fix] = comment.split(' Fix: ')
  if (!fix) throw new Error(`The code "${code}" needs a one-line comment: /** What it means. Fix: What to do. */`)
  const cells = [`\`${code}\`${MARKS[severity] ?? ''}`, meaning, fix]
  return cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')
}

const table = (entries) => ['Code | Meaning | Fix', '--- | --- | ---', ...entries.map(row)].join('\n')

/** The entries of one declaration in codes.ts, each with the comment above it, if it has one. */
function entriesOf(declaration, codes) {
  const [body] = codes.slice(codes.indexOf(declaration)).split('\n}')
  return [...body.matchAll(/(?:\/\*\* (.*) \*\/)?\n +'?([\w-]+)'?: '?(\w+)/g)]
    .map(([, comment, code, severity]) => ({ code, severity, comment }))
    .sort((a, b) => a.code.localeCompare(b.code, 'en'))
}

export function diagnosticsPage(source = readSource) {
  const codes = source('diagnostics/codes.ts')
  const rules = entriesOf('const LINT_RULES', codes).map((entry) => ({
    ...entry,
    comment: /\/\*\* (.*) \*\/\nexport const \w+: LintRule/.exec(source(`lint/rules/${entry.code}.ts`))?.[1],
  }))

  return `# Diagnostics

<!-- Generated from the source by \`npm run docs\`. -->

Every message ends with a code, and is followed by the exact fix for your case. Checks and lint rules are warnings unless they are marked otherwise. The config can change that: \`lint: { 'assets-blocked': 'error', 'delay-ignored': 'off' }\`.

## Mistakes

These are always errors, whatever the \`lint\` key says.

${table(entriesOf('interface ErrorCodes', codes))}

## Checks

These look at your config, your build or your live site.

${table(entriesOf('const CHECKS', codes))}

## Lint rules

These read the text of a robots.txt, in \`robotsmith check\` and \`lint()\`. Those about its meaning also run in every build. The middleware runs only the checks that are errors by default.

${table(rules)}
`
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(PAGE, diagnosticsPage())

// Makes docs/diagnostics.md from the comments in the source. Run `npm run docs` to write it.
import { readFileSync, writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

const source = (path) => readFileSync(new URL(`../packages/core/src/${path}`, import.meta.url), 'utf8')
export const PAGE = new URL('../docs/diagnostics.md', import.meta.url)

const row = (...cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`

export function diagnosticsPage() {
  const table = source('diagnostics/codes.ts')
  const codes = [...table.matchAll(/\/\*\* (.*) \*\/\n +'([\w-]+)': '?(\w+)/g)]
  const rules = [...table.split('const LINT_RULES')[1].matchAll(/'([\w-]+)': '(\w+)'/g)].map(
    ([all, code, severity]) => {
      const [, about] = /\/\*\* (.*) \*\/\nexport const \w+: LintRule/.exec(source(`lint/rules/${code}.ts`))
      return [all, about, code, severity]
    },
  )
  const tunable = (entries) =>
    [
      row('Code', 'Default', 'Finds'),
      row('---', '---', '---'),
      ...entries.map(([, about, code, severity]) => row(`\`${code}\``, severity, about)),
    ].join('\n')
  const mistakes = codes.filter((entry) => entry[3] === 'true').map(([, about, code]) => row(`\`${code}\``, about))

  return `# Diagnostics

<!-- Generated from the source by \`npm run docs\`. -->

Every message ends with its code, and is followed by its fix. More than five of one kind are folded into one. The config's \`lint\` key changes the severity of a lint rule or a check, as in \`lint: { 'assets-blocked': 'error', 'delay-ignored': 'off' }\`.

## Lint rules

These read a file's text, in \`lint()\` and \`robotsmith check\`. Those about its meaning also run on every generated file, in a build and in \`generate()\`. A server that compiles the config itself, as \`createMiddleware\` does, runs only the checks that are errors by default.

${tunable(rules)}

## Checks

${tunable(codes.filter((entry) => entry[3] !== 'true'))}

## Mistakes

These are errors whatever the \`lint\` key says. A code that is also a lint rule is a mistake in a config, and a finding in a file.

${[row('Code', 'Means'), row('---', '---'), ...mistakes].join('\n')}
`
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(PAGE, diagnosticsPage())

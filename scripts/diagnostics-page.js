// Makes docs/diagnostics.md from the comments in the source. Run `npm run docs` to write it.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

const source = (path) => new URL(`../packages/core/src/${path}`, import.meta.url)
export const PAGE = new URL('../docs/diagnostics.md', import.meta.url)

const row = (...cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`

export function diagnosticsPage() {
  const codes = [
    ...readFileSync(source('diagnostics/codes.ts'), 'utf8').matchAll(/\/\*\* (.*) \*\/\n +'([\w-]+)': '?(\w+)/g),
  ]
  const rules = readdirSync(source('lint/rules'))
    .filter((name) => name !== 'index.ts')
    .sort()
    .map((name) =>
      /\/\*\* (.*) \*\/\nexport const .*\n +code: '([\w-]+)',\n +severity: '(\w+)'/.exec(
        readFileSync(source(`lint/rules/${name}`), 'utf8'),
      ),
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

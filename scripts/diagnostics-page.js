// Makes docs/diagnostics.md from the comments in the source. Run `npm run docs` to write it.
import { readFileSync, writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

const readSource = (path) => readFileSync(new URL(`../packages/core/src/${path}`, import.meta.url), 'utf8')
export const PAGE = new URL('../docs/diagnostics.md', import.meta.url)

const MARKS = { error: ' (error)', info: ' (note)' }

function row({ code, severity, comment }) {
  if (!comment) throw new Error(`The code "${code}" needs a one-line comment: /** What it means. */`)
  return `\`${code}\`${MARKS[severity] ?? ''} | ${comment.replaceAll('|', '\\|')}`
}

const table = (entries) => ['Code | Meaning', '--- | ---', ...entries.map(row)].join('\n')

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

  return `# Diagnostics and limits

<!-- Generated from the source by \`npm run docs\`. -->

Every message ends with a code, and is followed by the fix for your case. Checks and lint rules are warnings unless they are marked otherwise, and [the config can change that](config.md#accept-a-finding).

## Mistakes

These are always errors, whatever the \`lint\` key says.

${table(entriesOf('interface ErrorCodes', codes))}

## Checks

These look at your config, your build or your live site.

${table(entriesOf('const CHECKS', codes))}

## Lint rules

These read the text of a robots.txt, in \`robotsmith check\` and \`lint()\`. Those about its meaning also run in every build. The middleware runs only the checks that are errors by default.

${table(rules)}

## Limits

Past these limits, you get an error:

What | Limit
--- | ---
A robots.txt that you generate or import | 500 KiB, because Google ignores the rest
Any other input | 10 MiB
One path | 16,653 bytes, because Google cuts a longer line
Loading a config | 15 seconds in a build, and 5 on a server. An endless loop can't be interrupted
Fetching a URL | 10 seconds and five redirects
One indexing rule | As much as 1,000 paths with 100 exceptions
Indexing rules that overlap, in Next | 200 overlaps
\`_headers\`, except on Netlify | 100 rules, and 2,000 characters in a line

Past these, the rest is left out:

- \`audit\` and \`check\` read 15 MiB of a page, 50 MiB of a sitemap, and 500 pages and sitemaps of a running site. They keep 50,000 findings of each kind.
- \`diff\` and \`lint\` stop comparing rules that have very many wildcards, and say so.
- The inspector tests 2,000 URLs at once, and a server remembers its config for 1,000 hosts.
`
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(PAGE, diagnosticsPage())

import { readFileSync } from 'node:fs'
import type { ConfigRule } from '../../config/rule-layers.js'
import type { Diagnostic } from '../../diagnostics/diagnostic.js'
import { listSome, quote } from '../../diagnostics/text.js'
import { isOn, PLATFORMS, reader } from '../../environment/platforms.js'
import { isFile } from '../../load/find-config.js'
import type { Build } from '../build.js'
import { isPage } from '../output-files.js'
import { writeAtomically } from '../write-file.js'
import { countRules, headersPattern, MOST_HEADER_RULES, withNoindexHeaders } from './headers-file.js'
import { atOrigin, type Output, type Served } from './output.js'
import { undelivered } from './undelivered.js'

export function readsHeadersFile({ project }: Build, output: Output): boolean {
  const read = reader(project.env)
  const known = PLATFORMS.filter((host) => host.readsHeadersFile?.(read))
  // A site that is uploaded from elsewhere shows by having the file that its host reads one.
  return known.length > 0 || (isFile(atOrigin(output, '_headers')) && !isOn(read('VERCEL')))
}

/** Covers in `_headers` what no tag can: each rule's files, or with none, an app's routes. Gives what it couldn't do. */
export function sendHeaders(build: Build, output: Output, untagged: Map<ConfigRule, Served[]>): Diagnostic[] {
  if (untagged.size === 0) return []
  const what = (files: Served[]): string =>
    files.some(({ name }) => !isPage(name))
      ? `${listSome(files.map(({ name }) => quote(name)))} can't hold a meta tag`
      : "one index.html answers all of the app's routes"
  if (!readsHeadersFile(build, output))
    return [...untagged].map(([rule, files]) =>
      undelivered(
        rule,
        `${what(files)}, and this host reads no _headers file`,
        `On Netlify or Cloudflare, add an empty public/_headers${files.every(({ name }) => isPage(name)) ? "; if the site has no client-side routes, set Vite's appType: 'mpa'" : ''}`,
      ),
    )

  const problems: Diagnostic[] = []
  const patterns = [...untagged].flatMap(([rule, files]) => {
    const pattern = headersPattern(rule.pattern)
    if (!pattern && files.length === 0)
      problems.push(undelivered(rule, `${what(files)}, and _headers takes only one wildcard`, 'Use a plain prefix'))
    return pattern ?? files.flatMap(({ urls }) => urls)
  })
  const file = atOrigin(output, '_headers')
  const text = withNoindexHeaders(isFile(file) ? readFileSync(file, 'utf8') : '', patterns)
  const read = reader(build.project.env)
  if (countRules(text) > MOST_HEADER_RULES && !isOn(read('NETLIFY')))
    return [...untagged.keys()].map((rule) =>
      undelivered(rule, `_headers would pass Cloudflare's ${MOST_HEADER_RULES} rules`, 'Use fewer, wider patterns'),
    )
  writeAtomically(file, text)
  return problems
}

import { isPage } from '../build/output-files.js'
import type { CheckCode } from '../diagnostics/codes.js'
import { type Diagnostic, finding } from '../diagnostics/diagnostic.js'
import { quote } from '../diagnostics/text.js'
import { whyUnreadable } from '../lint/unreadable.js'
import { webUrl } from '../protocol/encoding.js'
import { MAX_INPUT_BYTES } from '../protocol/limits.js'
import { read } from '../protocol/parse.js'
import { checkPages, type Reach } from './check-pages.js'
import { checkSitemaps } from './check-sitemaps.js'
import { openFolder } from './folder.js'
import { type Location, locate } from './location.js'
import { attempt, pageAt, type Site } from './site.js'

export interface AuditOptions {
  agent: string
  site?: URL
  onProgress(done: number, total: number): void
}

export interface Audit extends Location {
  diagnostics: Diagnostic[]
  pages: number
  reach: Reach[]
}

const MOST_FINDINGS_OF_A_KIND = 50_000

export function audit(path: string, { agent, site: given, onProgress }: AuditOptions): Audit {
  const folder = openFolder(path)
  const findings = new Map<CheckCode, Map<string, Diagnostic>>()
  const report: Site['report'] = (code, url, message, hint, rule) => {
    const ofKind = findings.get(code) ?? new Map<string, Diagnostic>()
    findings.set(code, ofKind)
    if (!ofKind.has(url) && ofKind.size < MOST_FINDINGS_OF_A_KIND)
      ofKind.set(url, finding(code, message, hint, { url, ...(rule && { line: rule.line }) }))
  }

  const text = attempt({ report }, 'robots.txt', () => folder.read('robots.txt', MAX_INPUT_BYTES).toString()) ?? ''
  const robots = read(text)
  const names = [...folder.names].filter(isPage)
  const home = names.find((name) => name === 'index.html') ?? names[0]
  const sitemaps = robots.sitemaps.flatMap((url) => webUrl(url) ?? [])
  const location = locate(
    folder,
    home ? pageAt({ folder, agent, report: () => {} }, home, home) : undefined,
    sitemaps,
    given,
  )
  const site: Site = { ...location, folder, agent, obeyed: robots.obeyedBy(agent), report }

  for (const name of folder.strayLinks)
    report(
      'file-unreadable',
      site.base + name,
      `${quote(name)} links out of the folder, and was not read.`,
      'Copy the file in, if it is part of the site.',
    )
  const { reach, noindex } = checkPages(site, names, onProgress)
  checkSitemaps(site, robots.sitemaps, noindex)
  const diagnostics = [
    whyUnreadable(text) ?? [],
    ...[...findings.values()].map((ofKind) => [...ofKind.values()]),
  ].flat()
  return { ...location, diagnostics, pages: names.length, reach }
}

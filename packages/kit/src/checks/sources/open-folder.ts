// A folder that the user gives to `audit`, of which we know nothing else.
import { existsSync, realpathSync } from 'node:fs'
import { join, sep } from 'node:path'
import { unescape as decode } from 'node:querystring'
import { quote, reasonOf } from '@robotsmith/core/diagnostics'
import { basePath } from '@robotsmith/core/generate'
import { whyUnreadable } from '@robotsmith/core/lint'
import { MAX_INPUT_BYTES, type Reading, read, webUrl } from '@robotsmith/core/protocol'
import { filesIn, kindOfFile } from '../../files/built.js'
import { isFile } from '../../files/paths.js'
import { unreadableInput } from '../../input/read-input.js'
import { readPage } from '../page.js'
import { runChecks } from '../run.js'
import { addFinding, attempt, newSite } from '../site.js'
import type { Audit, AuditOptions } from './crawl.js'
import { type Files, fileAt, folderContent, pathOfPage, readFile } from './folder.js'

export function auditFolder(root: string, { agent, site: given, onProgress }: AuditOptions): Audit {
  const { files, strayLinks } = openFolder(root)
  const unplaced = newSite('', read(''), '/', agent)
  const text = attempt(unplaced, 'robots.txt', () => readFile(files, 'robots.txt', MAX_INPUT_BYTES).toString()) ?? ''
  const robots = read(text)
  const location = given ? { origin: given.origin, base: basePath(given.pathname) } : locate(files, robots)
  const site = { ...unplaced, ...location, robots }
  for (const name of strayLinks) {
    const message = `${quote(name)} links out of the folder, and was not read.`
    addFinding(site, 'file-unreadable', site.base + name, message, 'Copy the file in, if it is part of the site.')
  }
  let done = 0
  const content = folderContent(site, files, new Set(robots.sitemaps), () => {
    if (done++ % 200 === 0) onProgress(`Reading pages: ${done} of ${files.pages.size}`)
  })
  const diagnostics = [whyUnreadable(text) ?? [], runChecks(site, content)].flat()
  return { site, diagnostics, paths: [...files.pages].map((name) => pathOfPage(site, name)) }
}

/** `strayLinks` lead out of the folder, or nowhere. */
function openFolder(root: string): { files: Files; strayLinks: string[] } {
  refuseOtherThings(root)
  const strayLinks: string[] = []
  const names = new Set<string>()
  try {
    const inside = join(realpathSync(root), sep)
    const onLink = (name: string): void => {
      const link = join(root, name)
      if (!existsSync(link) || !join(realpathSync(link), sep).startsWith(inside)) strayLinks.push(name)
      else if (isFile(link)) names.add(name)
    }
    for (const name of filesIn(root, onLink)) names.add(name)
  } catch (error) {
    throw unreadableInput(root, `could not be read: ${reasonOf(error)}`, 'Check its permissions.')
  }
  if (!names.has('robots.txt'))
    throw unreadableInput(root, 'has a robots.txt that links out of the folder.', 'Copy the file in.')
  const pages = new Set([...names].filter((name) => kindOfFile(root, name) === 'page'))
  return { files: { pathOf: (name) => join(root, name), names, pages }, strayLinks }
}

/** Works out the site's URL from its home page's own references, and from its sitemaps. */
function locate(files: Files, robots: Reading): { origin: string; base: string } {
  const [name] = files.pages.has('index.html') ? ['index.html'] : files.pages
  // If it can't be read, that is reported with the other pages.
  const home = name ? attempt(newSite('', robots), name, () => readPage(readFile(files, name))) : undefined
  const sitemaps = robots.sitemaps.flatMap((url) => webUrl(url) ?? [])
  const canonical = webUrl(home?.canonical ?? '')
  const loaded = [...(home?.resources ?? [])].flatMap((url) => /^\/(?!\/)[^?#]*/.exec(url) ?? [])
  const bases = [...loaded, ...sitemaps.map(({ pathname }) => pathname)].flatMap((path) => baseFor(files, path) ?? [])
  const base =
    bases.sort((a, b) => a.length - b.length)[0] ?? (canonical?.pathname.endsWith('/') ? canonical.pathname : '/')
  const own = sitemaps.find(({ pathname }) => fileAt(files, base, pathname))
  return { origin: (own ?? canonical ?? sitemaps[0])?.origin ?? '', base }
}

/** The shortest base under which a path names a file of the folder. */
function baseFor({ names }: Files, path: string): string | undefined {
  for (let at = 1; at > 0; at = path.indexOf('/', at) + 1)
    if (names.has(decode(path.slice(at)))) return path.slice(0, at)
  return undefined
}

function refuseOtherThings(path: string): void {
  const has = (name: string): boolean => existsSync(join(path, name))
  const refuse = (what: string, hint: string): never => {
    throw unreadableInput(path, what, hint)
  }
  const BUILD_FIRST = "Build the site, then give the output's folder: dist for Vite and Astro, out for Next's export."
  if (!has('.') || isFile(path))
    refuse('is not a folder.', `${BUILD_FIRST} For a running site, give its URL, starting with http:// or https://.`)
  if (has('BUILD_ID') || has('routes-manifest.json'))
    refuse(
      "is Next's server build, whose pages aren't plain files.",
      `Build with output: 'export' and audit out, or run "next start" and then "robotsmith audit http://localhost:3000".`,
    )
  if (has('robots.txt') && !has('node_modules')) return
  const output = ['client', 'dist/client', 'dist', 'out'].find((folder) => has(join(folder, 'robots.txt')))
  if (output) refuse('is not the built site itself.', `Run "robotsmith audit ${join(path, output)}".`)
  if (has('package.json') || has('node_modules')) refuse('is a project, not its built site.', BUILD_FIRST)
  refuse(
    'has no robots.txt.',
    'Add robotsmith to the build. If the file is served per request, start the server and audit its URL.',
  )
}

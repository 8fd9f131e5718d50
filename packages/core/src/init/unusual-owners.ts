import { readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { ROUTE_NAME } from '../deliver/owners.js'
import { entriesMatching, isFile } from '../load/files.js'
import { dependencies } from './frameworks.js'
import type { Owner } from './owners.js'

const DEEPEST = 4
const NOT_OUTPUT = /^(?!\.|(node_modules|dist|build|out|coverage|vendor|target)$)/
const PLATFORM_CONFIGS = ['vercel.json', 'netlify.toml', '_redirects', 'public/_redirects']

/** Files and routes with the name, but not those of another package. */
function namedBelow(folder: string, depth = 0): string[] {
  if (depth > DEEPEST || (depth > 0 && isFile(join(folder, 'package.json')))) return []
  return entriesMatching(folder, NOT_OUTPUT).flatMap((entry) =>
    ROUTE_NAME.test(basename(entry)) ? entry : namedBelow(entry, depth + 1),
  )
}

/** What may make the file in a project that keeps it in none of the usual places. We can't be sure, so none is imported. */
export function unusualOwners(): Owner[] {
  const hasUnreadSitemapConfig =
    dependencies().includes('next-sitemap') && entriesMatching('.', /^next-sitemap\./).length === 0
  const rewriting = PLATFORM_CONFIGS.filter(
    (file) => isFile(file) && readFileSync(file, 'utf8').includes('/robots.txt'),
  )
  return [
    ...(hasUnreadSitemapConfig
      ? [{ name: 'next-sitemap', retire: "Set generateRobotsTxt: false in next-sitemap's config" }]
      : []),
    ...namedBelow('.').map((name) => ({ name, retire: `If ${name} makes this site's file, delete it` })),
    ...rewriting.map((name) => ({
      name: `a rule in ${name}`,
      retire: `Remove any rewrite or redirect of /robots.txt from ${name}`,
    })),
  ]
}

// An old route could read the request or a variable each time that it ran. A config is run once, by the build.

import { existsSync } from 'node:fs'
import { isFile } from '@robotsmith/kit/files/paths'
import type { OldSource } from './owners.js'
import { mentions } from './repository.js'
import type { Task } from './step.js'

const READS_REQUEST =
  /\bheaders\b *[.(]|\breq(uest)?\.(url|headers|nextUrl)|\b(getRequest\w+|getHeader)\(|\burl\.(host|origin)/
/** A bundler fills in `import.meta.env` during the build. */
const READS_VARIABLE = /(?<!import\.meta\.)\benv\b|useRuntimeConfig|force-dynamic|\bconnection\(/

const appFolder = (): string => (existsSync('src/app') && !existsSync('app') ? 'src/app' : 'app')

export function perRequestTasks(owners: OldSource[], framework: string | undefined): Task[] {
  const way =
    framework === 'next'
      ? `put these lines, which use createRoute, in ${appFolder()}/robots.txt/route.${isFile('tsconfig.json') ? 'ts' : 'js'}, in place of what it has.`
      : "serve the file with robotsmith's middleware. docs/middleware.md in robotsmith's repository has the lines."
  return owners.flatMap(({ name, isCode }) => {
    if (!isCode || name.includes('next-sitemap')) return []
    const what = mentions(name, READS_REQUEST) ? 'the request' : mentions(name, READS_VARIABLE) && 'a variable'
    const when = what === 'the request' ? 'If the file differs by host' : 'If that is set only as the server starts'
    const text = `${name} reads ${what}, and a config is run by the build. ${when}, make the config a function of { env, host }, and ${way}`
    return what ? { text, lines: framework === 'next' ? nextRouteLines() : undefined } : []
  })
}

const nextRouteLines = (): string[] => [
  "import { createRoute } from 'robotsmith/next/route'",
  `import config from '${appFolder() === 'app' ? '' : '../'}../../robots.config'`,
  'export const GET = createRoute(config)',
]

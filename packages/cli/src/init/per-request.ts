// An old route could read the request or a variable each time that it ran. A config is run once, by the build.

import { isFile } from '@robotsmith/kit/files/paths'
import { routerFolder } from '@robotsmith/next/site'
import type { OldSource } from './owners.js'
import { mentions } from './repository.js'
import type { Task } from './step.js'

const READS_REQUEST =
  /\bheaders\b *[.(]|\breq(uest)?\.(url|headers|nextUrl)|\b(getRequest\w+|getHeader)\(|\burl\.(host|origin)/
/** A bundler fills in `import.meta.env` during the build. */
const READS_VARIABLE = /(?<!import\.meta\.)\benv\b|useRuntimeConfig|force-dynamic|\bconnection\(/

const WITH_MIDDLEWARE: Task = {
  text: "serve the file with robotsmith's middleware. docs/middleware.md in robotsmith's repository has the lines.",
}

function withNextRoute(): Task {
  const folder = routerFolder('.', 'app')
  return {
    text: `put these lines, which use createRoute, in ${folder}/robots.txt/route.${isFile('tsconfig.json') ? 'ts' : 'js'}, in place of what it has.`,
    lines: [
      "import { createRoute } from 'robotsmith/next/route'",
      `import config from '${folder === 'app' ? '' : '../'}../../robots.config'`,
      'export const GET = createRoute(config)',
    ],
  }
}

export function perRequestTasks(owners: OldSource[], framework: string | undefined): Task[] {
  const way = framework === 'next' ? withNextRoute() : WITH_MIDDLEWARE
  return owners.flatMap(({ name, isCode }) => {
    if (!isCode || name.includes('next-sitemap')) return []
    const what = mentions(name, READS_REQUEST) ? 'the request' : mentions(name, READS_VARIABLE) && 'a variable'
    const when = what === 'the request' ? 'If the file differs by host' : 'If that is set only as the server starts'
    const text = `${name} reads ${what}, and a config is run by the build. ${when}, make the config a function of { env, host }, and ${way.text}`
    return what ? { ...way, text } : []
  })
}

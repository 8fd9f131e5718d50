// Next runs a proxy, which it used to call middleware, before our route. One for locales often redirects every path.
import { entriesMatching } from '@robotsmith/kit/files/paths'
import { propertiesIn, stringsIn, syntaxOf, valuesOf } from '@robotsmith/kit/files/syntax'
import type { Task } from './step.js'

/** A matcher is a regular expression that may have parameters, as in `/shop/:path*`. */
function catchesFile(matcher: string): boolean {
  const source = matcher.replace(/\/:\w+[*+]/g, '(/.*)?').replace(/(?<!\?):\w+(\()?/g, (_, group) => group ?? '[^/]+')
  try {
    return new RegExp(`^${source}$`).test('/robots.txt')
  } catch {
    return false
  }
}

export function proxyTasks(): Task[] {
  const files = ['.', 'src'].flatMap((folder) => entriesMatching(folder, /^(proxy|middleware)\.[jt]s$/))
  return files.flatMap((file) => {
    const program = syntaxOf(file)
    const matchers = program ? valuesOf(propertiesIn(program), 'matcher').flatMap(stringsIn) : []
    if (matchers.length > 0 && !matchers.some(catchesFile)) return []
    const text = `${file} also runs for /robots.txt. If it redirects or rewrites requests, or asks for a login, crawlers won't get the file.`
    if (matchers.length > 0)
      return { text: `${text} Leave that path out of its matcher. Where that has "(?!", write "(?!robots.txt|".` }
    return {
      text: `${text} This matcher leaves it out.`,
      lines: ["export const config = { matcher: '/((?!robots.txt).*)' }"],
    }
  })
}

// A robots.txt repeats "Disallow:" for each path. In an object, JavaScript and JSON keep only the last such key.
import { groupBy } from '@robotsmith/core/collections'
import { quote } from '@robotsmith/core/diagnostics'
import { readUtf8 } from './import-module.js'

/** The end of anything that may be a key, but not a URL's scheme. */
const KEY_END = /(\b\w+|[^\w\s'"])(?=['"]?\s*:(?!\/\/))/g

export async function refuseRepeatedKeys(file: string): Promise<void> {
  // Most configs have no word twice before a colon, which saves the 20 ms that the parser takes to load.
  const words = readUtf8(file).match(KEY_END) ?? []
  if (new Set(words).size === words.length) return

  const { nameOf, nodesIn, syntaxOf } = await import('../files/syntax.js')
  // A syntax error is reported when the config runs.
  const program = syntaxOf(file)
  for (const node of program ? nodesIn(program) : []) {
    if (node.type !== 'ObjectExpression') continue
    const keys = node.properties.flatMap((each) => (each.type === 'ObjectProperty' && !each.computed ? each.key : []))
    for (const [name, [first, second]] of groupBy(keys, nameOf))
      if (name && second)
        throw new Error(
          `the key ${quote(name)} on line ${second.loc?.start.line} would replace the one on line ${first.loc?.start.line}. Write it once. For several values, give it a list, as in disallow: ['/admin/', '/basket/'].`,
        )
  }
}

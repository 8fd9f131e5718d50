// Adds items to the lists of a JSON file, and leaves its comments and layout as they are.
import { parseExpression } from '@babel/parser'
import type { Node } from '@babel/types'
import { propertyOf } from '@robotsmith/kit/files/syntax'
import type { Inserter } from '../edit-step.js'
import { append, type Insertion } from '../splice.js'

/** Items, as JSON, for the list at `key`. Where that list is missing, it is made and starts with `implied`. */
export interface Addition {
  key: string
  items: string[]
  implied: unknown[]
}

/** `"env": ["A", "ROBOTS_ENV"]`, for each addition. */
const asProperties = (additions: Addition[]): string =>
  additions
    .map(
      ({ key, items, implied }) =>
        `"${key}": [${[...implied.map((each) => JSON.stringify(each)), ...items].join(', ')}]`,
    )
    .join(', ')

/** Adds to the lists of the object at `path`, such as `['tasks', 'build']`, and makes the keys that are missing. */
export const addToLists =
  (path: string[], additions: Addition[]): Inserter =>
  (source) => {
    function addBelow(node: Node, [key, ...rest]: string[]): Insertion[] {
      if (node.type !== 'ObjectExpression') throw new Error(`${path.join('.')} is not an object`)
      if (key) {
        const inner = propertyOf(node, key)?.value
        if (inner) return addBelow(inner, rest)
        const nest = (text: string, name: string): string => `${JSON.stringify(name)}: { ${text} }`
        return append(source, node, [key, ...rest].reduceRight(nest, asProperties(additions)))
      }
      const inLists = additions.flatMap((addition) => {
        const list = propertyOf(node, addition.key)?.value
        if (list && list.type !== 'ArrayExpression') throw new Error(`${addition.key} is not a list`)
        return list ? append(source, list, addition.items.join(', ')) : []
      })
      const newLists = asProperties(additions.filter((addition) => !propertyOf(node, addition.key)))
      return [...inLists, ...(newLists ? append(source, node, newLists) : [])]
    }
    // Turborepo and Nx allow comments and trailing commas.
    return addBelow(parseExpression(source), path)
  }

import { parse, parseExpression } from '@babel/parser'
import type { Node, ObjectExpression, ObjectProperty, Program } from '@babel/types'

export const parseModule = (source: string): Program =>
  parse(source, { sourceType: 'unambiguous', plugins: ['typescript'], createParenthesizedExpressions: true }).program

/** Comments and trailing commas are allowed, as in the settings of Turborepo and Nx. */
export const parseJson = (source: string): Node => parseExpression(source)

export const startOf = (node: Pick<Node, 'start'>): number => node.start ?? 0
export const endOf = (node: Pick<Node, 'end'>): number => node.end ?? 0

/** A node and those inside it, in the source's order. It looks inside only those that `enters` accepts. */
export function* nodesIn(node: Node, enters: (node: Node) => boolean = () => true): Generator<Node> {
  yield node
  if (!enters(node)) return
  for (const child of Object.values(node).flat()) if (typeof child?.type === 'string') yield* nodesIn(child, enters)
}

export const stringsIn = (node: Node): string[] =>
  [...nodesIn(node)].flatMap((each) => (each.type === 'StringLiteral' ? each.value : []))

/** How often a name is written, which includes its declaration. */
export const timesNamed = (node: Node, name: string): number =>
  [...nodesIn(node)].filter((each) => each.type === 'Identifier' && each.name === name).length

/** The text of a key, with or without quotes. */
export function nameOf(node: Node): string | undefined {
  if (node.type === 'Identifier') return node.name
  return node.type === 'StringLiteral' ? node.value : undefined
}

export const propertyOf = (object: ObjectExpression, key: string): ObjectProperty | undefined =>
  object.properties.findLast(
    (each): each is ObjectProperty => each.type === 'ObjectProperty' && nameOf(each.key) === key,
  )

/** An expression without its parentheses and its types. */
export function unwrap(node: Node): Node {
  switch (node.type) {
    case 'ParenthesizedExpression':
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
      return unwrap(node.expression)
    default:
      return node
  }
}

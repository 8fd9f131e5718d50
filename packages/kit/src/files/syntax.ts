// Reads the source of a module without running it. The parser is large, so a build imports this file only on demand.
import { readFileSync } from 'node:fs'
import { parse } from '@babel/parser'
import type { Node, ObjectExpression, ObjectProperty, Program } from '@babel/types'

export const parseModule = (source: string): Program =>
  parse(source, { sourceType: 'unambiguous', plugins: ['typescript'], createParenthesizedExpressions: true }).program

/** A file that can't be parsed has none. JSON is read as an expression. */
export function syntaxOf(file: string): Program | undefined {
  try {
    const source = readFileSync(file, 'utf8')
    return parseModule(file.endsWith('.json') ? `(${source})` : source)
  } catch {
    return undefined
  }
}

export const startOf = (node: Pick<Node, 'start'>): number => node.start ?? 0
export const endOf = (node: Pick<Node, 'end'>): number => node.end ?? 0

/** A node and those inside it, in the source's order. It looks inside only those that `enters` accepts. */
export function nodesIn(node: Node, enters: (node: Node) => boolean = () => true): Node[] {
  const children = enters(node) ? Object.values(node).flat() : []
  return [node, ...children.flatMap((child) => (typeof child?.type === 'string' ? nodesIn(child, enters) : []))]
}

export const stringsIn = (node: Node): string[] =>
  nodesIn(node).flatMap((each) => (each.type === 'StringLiteral' ? each.value : []))

/** How often a name is written, which includes its declaration. */
export const timesNamed = (node: Node, name: string): number =>
  nodesIn(node).filter((each) => each.type === 'Identifier' && each.name === name).length

/** The text of a key, with or without quotes. */
export function nameOf(node: Node): string | undefined {
  if (node.type === 'Identifier') return node.name
  return node.type === 'StringLiteral' ? node.value : undefined
}

export const keyOf = ({ key }: ObjectProperty): string => nameOf(key) ?? ''

/** The properties of every object in a node, however deep. */
export const propertiesIn = (node: Node): ObjectProperty[] =>
  nodesIn(node).filter((each) => each.type === 'ObjectProperty')

export const valuesOf = (properties: ObjectProperty[], key: string): Node[] =>
  properties.filter((each) => keyOf(each) === key).map(({ value }) => value)

export const propertyOf = (object: ObjectExpression, key: string): ObjectProperty | undefined =>
  object.properties.filter((each) => each.type === 'ObjectProperty').findLast((each) => keyOf(each) === key)

/** An expression without its parentheses and its types. */
export const unwrap = (node: Node): Node =>
  node.type === 'ParenthesizedExpression' || node.type === 'TSAsExpression' || node.type === 'TSSatisfiesExpression'
    ? unwrap(node.expression)
    : node

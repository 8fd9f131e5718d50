import type { Node, Program } from '@babel/types'
import { endOf, nameOf, nodesIn, startOf, timesNamed } from '@robotsmith/kit/files/syntax'
import { exportOf } from './exported.js'
import { type Insertion, lineEndOf } from './splice.js'

/** Comments that work only at the top of a file. */
const PRAGMA = /@ts-(no)?check|^\/\s*<reference|eslint-(disable|env)\s/

/** A string in the quotes that the file uses. */
export function literal(text: string, source: string, program: Program): string {
  const first = nodesIn(program).find(({ type }) => type === 'StringLiteral')
  const mark = first ? source[startOf(first)] : "'"
  return `${mark}${text}${mark}`
}

const isImport = (node: Node): boolean =>
  node.type === 'ImportDeclaration' ||
  (node.type === 'VariableDeclaration' &&
    node.declarations.every(({ init }) => init?.type === 'CallExpression' && nameOf(init.callee) === 'require'))

/** Imports an adapter in the file's own style, under a name that is free. */
export function addImport(
  source: string,
  program: Program,
  exported: 'default' | 'withRobots',
  from: string,
): { name: string; insertion: Insertion } {
  const usual = exported === 'default' ? 'robots' : exported
  const name = timesNamed(program, usual) > 0 ? `${usual}mith` : usual
  if (timesNamed(program, name) > 0) throw new Error(`it already uses the name ${name}`)

  const path = literal(from, source, program)
  const renamed = (word: string): string => `{ ${name === exported ? name : exported + word + name} }`
  const statement = exportOf(program).isCommonJs
    ? `const ${renamed(': ')} = require(${path})`
    : `import ${exported === 'default' ? name : renamed(' as ')} from ${path}`
  const semicolon = program.body.some((each) => source[endOf(each) - 1] === ';') ? ';' : ''
  return { name, insertion: place(statement + semicolon, source, program) }
}

/** After the imports at the top, or else above the first statement and the comments that belong to it. */
function place(line: string, source: string, { body }: Program): Insertion {
  const lineEnd = lineEndOf(source)
  const firstOther = body.findIndex((each) => !isImport(each))
  const lastImport = body[firstOther - 1]
  if (lastImport) {
    const comment = lastImport.trailingComments?.findLast(({ loc }) => loc?.start.line === lastImport.loc?.end.line)
    return { at: endOf(comment ?? lastImport), text: lineEnd + line }
  }
  let top: Pick<Node, 'start' | 'loc'> = body[0] ?? {}
  for (const comment of body[0]?.leadingComments?.toReversed() ?? []) {
    const isApart = (top.loc?.start.line ?? 0) - (comment.loc?.end.line ?? 0) > 1
    if (isApart || PRAGMA.test(comment.value)) break
    top = comment
  }
  return { at: startOf(top), text: line + lineEnd + lineEnd }
}

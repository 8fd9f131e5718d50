import type { CallExpression, Function as FunctionNode, Node, ObjectExpression, Program } from '@babel/types'
import { endOf, nameOf, nodesIn, propertyOf, startOf, unwrap } from './syntax.js'

export interface Exported {
  value: Node
  isCommonJs: boolean
}

const isModuleExports = (node: Node): boolean =>
  node.type === 'MemberExpression' && nameOf(node.object) === 'module' && nameOf(node.property) === 'exports'

/** What a config file exports. Sentry's wizard assigns `module.exports` a second time, so the last one counts. */
export function exportOf(program: Program): Exported {
  const byDefault = program.body.find((each) => each.type === 'ExportDefaultDeclaration')
  if (byDefault) return { value: byDefault.declaration, isCommonJs: false }
  const last = program.body.findLast((statement) => [...nodesIn(statement)].some(isModuleExports))
  const assigned = last?.type === 'ExpressionStatement' ? last.expression : undefined
  if (assigned?.type === 'AssignmentExpression' && isModuleExports(assigned.left))
    return { value: assigned.right, isCommonJs: true }
  throw new Error('it has no plain "export default" or "module.exports ="')
}

const isFunction = (node: Node): node is FunctionNode =>
  ['ArrowFunctionExpression', 'FunctionExpression', 'FunctionDeclaration', 'ObjectMethod'].includes(node.type)

/** The value of the nearest constant or function of this name around a node. */
export function declarationOf(node: Node, program: Program): Node | undefined {
  if (node.type !== 'Identifier') return undefined
  const isAround = (each: Node): boolean => startOf(each) <= startOf(node) && endOf(node) <= endOf(each)
  const statements = [...nodesIn(program, isAround)]
    .filter(isAround)
    .flatMap((each) => (each.type === 'Program' || each.type === 'BlockStatement' ? each.body : []))
  for (const statement of statements.toReversed()) {
    const each = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement
    if (each?.type === 'FunctionDeclaration' && each.id?.name === node.name) return each
    if (each?.type !== 'VariableDeclaration') continue
    const found = each.declarations.find(({ id }) => nameOf(id) === node.name)
    if (found) return each.kind === 'const' && found.init ? unwrap(found.init) : undefined
  }
  return undefined
}

function resultsOf({ body }: FunctionNode): (Node | null | undefined)[] {
  if (body.type !== 'BlockStatement') return [body]
  return [...nodesIn(body, (each) => !isFunction(each))].flatMap((each) =>
    each.type === 'ReturnStatement' ? [each.argument] : [],
  )
}

/** Far more than a config needs, and an end to names that refer to each other. */
const MOST_STEPS = 1000

/** Every object literal that the export may turn out to be. `key` is a setting that marks an object as the config. */
export function configObjects(program: Program, key: string): ObjectExpression[] {
  let steps = 0

  function follow(given: Node | null | undefined): ObjectExpression[] | undefined {
    if (!given || steps++ > MOST_STEPS) return undefined
    const node = unwrap(given)
    if (node.type === 'ObjectExpression') return [node]
    if (node.type === 'Identifier') return follow(declarationOf(node, program))
    if (node.type === 'AwaitExpression') return follow(node.argument)
    if (node.type === 'ConditionalExpression') return followAll([node.consequent, node.alternate])
    if (node.type === 'CallExpression') return followCall(node)
    return isFunction(node) ? followAll(resultsOf(node)) : undefined
  }

  function followAll(nodes: (Node | null | undefined)[]): ObjectExpression[] | undefined {
    const found = nodes.map(follow)
    return found.length > 0 && found.every((each) => each !== undefined) ? found.flat() : undefined
  }

  function followCall({ callee, arguments: [first, second] }: CallExpression): ObjectExpression[] | undefined {
    const name = nameOf(callee) ?? ''
    // Vite's mergeConfig joins lists, so either side will do.
    if (name === 'mergeConfig') return follow(second) ?? follow(first)
    const found = follow(first)
    const isWrapper = /^(define\w*Config|with[A-Z]\w*)$/.test(name) || first?.type === 'CallExpression'
    // Any other function may take options of its own.
    return isWrapper || found?.every((object) => propertyOf(object, key)) ? found : undefined
  }

  const objects = follow(exportOf(program).value)
  if (!objects) throw new Error('its settings are not written out in it')
  return [...new Set(objects)]
}

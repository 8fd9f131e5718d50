import type { Function as FunctionNode, Node, ObjectExpression, Program } from '@babel/types'
import { nameOf, nodesIn, stringsIn, timesNamed, unwrap } from '@robotsmith/kit/files/syntax'

/** The packages whose `defineConfig` gives back what it is given. Another function of that name may do anything. */
const DEFINERS = /^(vite|vite-plus|vitest|astro|nuxt)(\/config)?$/

const isModuleExports = (node: Node): boolean =>
  node.type === 'MemberExpression' && nameOf(node.object) === 'module' && nameOf(node.property) === 'exports'

/** What a config file exports. Sentry's wizard assigns `module.exports` a second time, so the last one counts. */
export function exportOf(program: Program): { value: Node; isCommonJs: boolean } {
  const byDefault = program.body.find((each) => each.type === 'ExportDefaultDeclaration')
  if (byDefault) return { value: byDefault.declaration, isCommonJs: false }
  const last = program.body.findLast((statement) => nodesIn(statement).some(isModuleExports))
  const assigned = last?.type === 'ExpressionStatement' ? last.expression : undefined
  if (assigned?.type === 'AssignmentExpression' && isModuleExports(assigned.left))
    return { value: assigned.right, isCommonJs: true }
  throw new Error('it has no plain "export default" or "module.exports ="')
}

const isFunction = (node: Node): node is FunctionNode => 'params' in node && 'body' in node

function onlyResultOf({ body }: FunctionNode): Node | null | undefined {
  if (body.type !== 'BlockStatement') return body
  const results = nodesIn(body, (each) => !isFunction(each)).filter((each) => each.type === 'ReturnStatement')
  return results.length === 1 ? results[0]?.argument : undefined
}

/** The object that the framework gets, where no other code can change it on the way. */
export function configObject(program: Program, given: Node | null | undefined): ObjectExpression {
  const node = given && unwrap(given)
  if (node?.type === 'ObjectExpression') return node
  if (node && isFunction(node)) return configObject(program, onlyResultOf(node))
  // A name that is only declared and exported.
  if (node?.type === 'Identifier' && timesNamed(program, node.name) === 2) {
    const variables = program.body.flatMap((each) => (each.type === 'VariableDeclaration' ? each.declarations : []))
    return configObject(program, variables.find(({ id }) => nameOf(id) === node.name)?.init)
  }
  if (node?.type === 'CallExpression') {
    const name = nameOf(node.callee) ?? ''
    const origins = program.body.filter((each) => timesNamed(each, name) > 0 && !nodesIn(each).includes(node))
    if (
      /^define(Nuxt)?Config$/.test(name) &&
      origins.every((each) => stringsIn(each).some((from) => DEFINERS.test(from)))
    )
      return configObject(program, node.arguments[0])
  }
  throw new Error('its settings are not written out in one place')
}

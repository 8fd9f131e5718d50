import type { Node, Program } from '@babel/types'
import {
  endOf,
  nameOf,
  parseModule,
  propertyOf,
  startOf,
  stringsIn,
  timesNamed,
  unwrap,
} from '@robotsmith/kit/files/syntax'
import { addImport, literal } from './add-import.js'
import { configObject, exportOf } from './exported.js'
import { append, type Insertion } from './splice.js'

export type Wiring = (source: string, program: Program, adapter: string) => Insertion[]

/** What adds an adapter to a framework's config: nothing if it is there, and an error where no edit is safe. */
export function addAdapter(source: string, adapter: string, wiring: Wiring | undefined): Insertion[] {
  const program = parseModule(source)
  const imported = program.body
    .filter((each) => each.type === 'ImportDeclaration')
    .find((each) => each.source.value === adapter)
  if (
    imported?.specifiers.every(({ local }) =>
      program.body.every((each) => each === imported || timesNamed(each, local.name) === 0),
    )
  )
    throw new Error(`it imports ${adapter}, but doesn't use it`)
  if (stringsIn(program).includes(adapter)) return []
  if (!wiring) throw new Error("init doesn't edit this kind of config")
  return wiring(source, program, adapter)
}

/** Outermost, since other wrappers may not take the function or the promise that ours can give. */
export const wrapExport: Wiring = (source, program, adapter) => {
  const { value } = exportOf(program)
  // As an argument, a function no longer declares its name.
  if (value.type === 'FunctionDeclaration' && value.id && timesNamed(program, value.id.name) > 1)
    throw new Error('its exported function is also used by name')
  const { name, insertion } = addImport(source, program, 'withRobots', adapter)
  return [insertion, { at: startOf(value), text: `${name}(` }, { at: endOf(value), text: ')' }]
}

export const callInList =
  (key: string): Wiring =>
  (source, program, adapter) => {
    const { name, insertion } = addImport(source, program, 'default', adapter)
    return [insertion, ...addToList(source, program, key, `${name}()`)]
  }

export const addNuxtModule: Wiring = (source, program, adapter) =>
  addToList(source, program, 'modules', literal(adapter, source, program))

function addToList(source: string, program: Program, key: string, item: string): Insertion[] {
  const object = configObject(program, exportOf(program).value)
  const property = propertyOf(object, key)
  // Of two values for a key the later wins, so our list could replace the user's, or be replaced.
  const rivals = object.properties.slice(property ? object.properties.indexOf(property) + 1 : 0)
  if (rivals.some((each) => each.type === 'SpreadElement' || each.computed || nameOf(each.key) === key))
    throw new Error(`its ${key} may be set somewhere else`)
  if (!property) return append(source, object, `${key}: [${item}]`)
  const list = beforeFilter(unwrap(property.value))
  if (list.type !== 'ArrayExpression') throw new Error(`its ${key} are not written out in place`)
  return append(source, list, item)
}

/** Many templates end the list with `.filter(Boolean)`, which keeps every plugin. */
function beforeFilter(node: Node): Node {
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return node
  const isFilter = nameOf(node.callee.property) === 'filter' && node.arguments.map(nameOf).join() === 'Boolean'
  return isFilter ? node.callee.object : node
}

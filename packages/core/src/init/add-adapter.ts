import type { Node, ObjectExpression, Program } from '@babel/types'
import { addImport, literal } from './add-import.js'
import { configObjects, declarationOf, exportOf } from './exported.js'
import { append, type Insertion, surround } from './splice.js'
import { endOf, nameOf, nodesIn, parseModule, propertyOf, startOf, stringsIn, timesNamed, unwrap } from './syntax.js'

export type Wiring = (source: string, program: Program, adapter: string) => Insertion[]

/** What adds an adapter to a framework's config: nothing if it is there, and an error where no edit is safe. */
export function addAdapter(source: string, adapter: string, wiring: Wiring): Insertion[] {
  const program = parseModule(source)
  if (!stringsIn(program).includes(adapter)) return wiring(source, program, adapter)
  const imported = program.body.flatMap((each) =>
    each.type === 'ImportDeclaration' && each.source.value === adapter ? each.specifiers : [],
  )
  const isUsed = ({ local }: (typeof imported)[number]): boolean =>
    program.body.some((each) => each.type !== 'ImportDeclaration' && timesNamed(each, local.name) > 0)
  if (imported.length > 0 && !imported.some(isUsed)) throw new Error(`it imports ${adapter}, but doesn't use it`)
  return []
}

/** Outermost, since other wrappers may not take the function or the promise that ours can give. */
export const wrapExport: Wiring = (source, program, adapter) => {
  const { value } = exportOf(program)
  // As an argument, a function no longer declares its name.
  if (value.type === 'FunctionDeclaration' && value.id && timesNamed(program, value.id.name) > 1)
    throw new Error('its exported function is also used by name')
  const { name, insertion } = addImport(source, program, 'withRobots', adapter)
  return [insertion, ...surround(value, `${name}(`, ')')]
}

export const callInList =
  (key: string): Wiring =>
  (source, program, adapter) => {
    const { name, insertion } = addImport(source, program, 'default', adapter)
    return [insertion, ...addToList(source, program, { key, item: `${name}()`, mayNest: true })]
  }

export const nameInList =
  (key: string): Wiring =>
  (source, program, adapter) =>
    addToList(source, program, { key, item: literal(adapter, source, program), mayNest: false })

interface Addition {
  key: string
  item: string
  /** Vite and Astro flatten their lists, and skip what is undefined. */
  mayNest: boolean
}

function addToList(source: string, program: Program, { key, item, mayNest }: Addition): Insertion[] {
  const setsKey = (node: Node): boolean =>
    node.type === 'AssignmentExpression' && node.left.type === 'MemberExpression' && nameOf(node.left.property) === key

  function addTo(object: ObjectExpression): Insertion[] {
    const property = propertyOf(object, key)
    // Of two values for a key the later wins, so our list could replace the user's, or be replaced.
    const mayClash = object.properties.some(
      (each) =>
        startOf(each) > (property ? startOf(property) : 0) &&
        (each.type === 'SpreadElement' || each.computed || nameOf(each.key) === key),
    )
    if (mayClash || [...nodesIn(program)].some(setsKey)) throw new Error(`its ${key} may be set somewhere else`)
    if (!property) return append(source, object, `${key}: [${item}]`)

    const value = unwrap(property.value)
    if (value.type === 'ArrayExpression') return append(source, value, item)
    const isArray = declarationOf(value, program)?.type === 'ArrayExpression'
    if (!isArray && !mayNest) throw new Error(`its ${key} are not written out in it`)
    const open = isArray ? '[...' : '['
    if (property.shorthand) return [{ at: endOf(property), text: `: ${open}${key}, ${item}]` }]
    return surround(property.value, open, `, ${item}]`)
  }

  return configObjects(program, key).flatMap(addTo)
}

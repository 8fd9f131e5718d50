// jiti turns a module into CommonJS, where a misspelt import is `undefined` and its rules are lost in silence. This makes
// the use of such an import throw, as it would in an ES module. A type is never used as the module runs, so it may be
// imported without the word `type`.
import { basename, dirname } from 'node:path'
import { pathToFileURL } from 'node:url'
import type * as Babel from '@babel/types'
import type { JitiOptions } from 'jiti'
import { isProjectFile } from '../files/paths.js'

export type Transform = NonNullable<JitiOptions['transform']>

/** The part of Babel's NodePath that is used here. */
interface NodePath<T> {
  node: T
  parent: Babel.Node
  traverse(visitor: object): void
  insertAfter(node: Babel.Node): void
  replaceWith(node: Babel.Node): void
}

interface BabelTools {
  types: typeof Babel
  template: { expression: { ast(code: string): Babel.Expression } }
}

/** Goes in front of a module's name where names are taken from it. A namespace may be asked for what it lacks. */
const MARK = 'robotsmith-by-name:'
const MARKED_IMPORT = new RegExp(`(await jitiImport|require)\\("${MARK}((?:[^"\\\\]|\\\\.)*)"\\)`, 'g')

const NO_META_ENV =
  "import.meta.env has no values here, because Vite does not run the config. Export a function, and read variables from its argument: defineConfig(({ env }) => ({ site: env.VITE_SITE })). The config describes production, so it needs no PROD, DEV or MODE. Put staging's rules under environments."

/** Runs inside the user's module, so it can use nothing from this file. */
function refusingMissingNames(exported: unknown, from: string, importer: string): object {
  const all = Object(exported)
  const isCommonJs = !all.__esModule && all[Symbol.toStringTag] !== 'Module'
  const get = (_: object, name: string): unknown => {
    if (name in all) return all[name]
    if (name === 'default' && isCommonJs) return exported
    const known = Object.keys(all)
    const names = (known.length > 30 ? [...known.slice(0, 30), 'and more'] : known).join(', ') || 'nothing'
    throw new SyntaxError(
      `${importer} imports "${name}" from "${from}", which has no such export. It exports ${names}.`,
    )
  }
  return new Proxy({}, { get })
}

function markImports({ types, template }: BabelTools, filename: string): object {
  const isNamespace = ({ type }: Babel.Node): boolean => type.endsWith('NamespaceSpecifier')
  const mark = (path: NodePath<Babel.ImportDeclaration | Babel.ExportNamedDeclaration>): void => {
    const { node } = path
    if (!node.source || node.specifiers.every(isNamespace)) return
    if (node.type === 'ImportDeclaration' && node.specifiers.some(isNamespace))
      path.insertAfter(types.importDeclaration(node.specifiers.splice(-1), node.source))
    node.source = types.stringLiteral(MARK + node.source.value)
  }
  // jiti fills in `import.meta.url` and its like. Any other use, such as `(import.meta as any).env`, gets this object.
  const standIn = `({
    ...${JSON.stringify({ url: pathToFileURL(filename), dirname: dirname(filename), filename })},
    get env() { throw new Error(${JSON.stringify(`in ${basename(filename)}, ${NO_META_ENV}`)}) },
  })`
  const refuseMetaEnv = (path: NodePath<Babel.MetaProperty>): void => {
    const { node, parent } = path
    const isForOtherName =
      types.isMemberExpression(parent, { computed: false }) && !types.isIdentifier(parent.property, { name: 'env' })
    if (node.meta.name === 'import' && !isForOtherName) path.replaceWith(template.expression.ast(standIn))
  }
  const visitor = { 'ImportDeclaration|ExportNamedDeclaration': mark, MetaProperty: refuseMetaEnv }
  // At the top, so that it comes before jiti's own plugins.
  return { visitor: { Program: (path: NodePath<Babel.Program>) => path.traverse(visitor) } }
}

export const withStrictImports =
  (transform: Transform): Transform =>
  (options) => {
    const { filename = '' } = options
    // Packages try for names that only some versions of their dependencies have.
    if (!isProjectFile(filename)) return transform(options)
    const plugins = [(tools: BabelTools) => markImports(tools, filename)]
    const result = transform({ ...options, babel: { ...options.babel, plugins } })
    // On one line, so that the module's own lines keep their numbers.
    const guard = String(refusingMissingNames).replace(/\n\s*/g, ' ')
    const code = result.code.replace(
      MARKED_IMPORT,
      (_, load, from) => `(${guard})(${load}("${from}"), "${from}", ${JSON.stringify(basename(filename))})`,
    )
    return { ...result, code }
  }

// Most configs have no types and import only our package. Node can run those as text, which saves the 110 ms that jiti
// takes on a cold start. The choice is made before any of the module runs, so that none runs twice.
import { pathToFileURL } from 'node:url'
import { resolveFrom } from './resolve.js'

/** Node's ES modules lack these names, and an `import()` may need an alias long after the module has loaded. */
const NEEDS_JITI = /\b(require|exports|__dirname|__filename)\b|\bimport\s*\(|\bimport\.meta\b/
/** JavaScript would misread `call<Type>()` as a comparison. */
const MAY_HAVE_TYPE_ARGUMENT = /[^=]>\s*[(`]/

const dataUrl = (source: string): string => `data:text/javascript,${encodeURIComponent(source)}`

/**
 * Imports by a computed address. webpack reads every module that Next's config loads, and prints a warning for each such
 * import that it sees, so this one is made in a module of its own.
 */
export async function importUrl<T>(url: string): Promise<T> {
  // @ts-expect-error: TypeScript has no types for a data: URL.
  const { default: importFrom } = await import('data:text/javascript,export default (url) => import(url)')
  return importFrom(url)
}

/** A `data:` URL from which Node can load a module by itself, if there is one. */
export async function urlOfText(file: string, source: string): Promise<string | undefined> {
  // A project that runs us through npx may not have our package.
  const ours = resolveFrom(file, 'robotsmith')
  if (!ours || NEEDS_JITI.test(source) || MAY_HAVE_TYPE_ARGUMENT.test(source)) return undefined
  const linked = source.replace(
    /^(import [\w\s{},*]+ from )['"]robotsmith['"]/m,
    (_, start) => start + JSON.stringify(pathToFileURL(ours)),
  )
  // Without the time, Node would give the module that it loaded before.
  const url = dataUrl(`${linked}\n// ${performance.now()}`)
  return (await canLink(url)) ? url : undefined
}

/** Has Node parse a module and check its imports. The import before it throws, so none of the module runs. */
function canLink(url: string): Promise<boolean> {
  const imports = [dataUrl('throw true'), url].map((each) => `import ${JSON.stringify(each)}`)
  return importUrl<never>(dataUrl(imports.join('\n'))).catch((thrown) => thrown === true)
}

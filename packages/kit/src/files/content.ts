// What only a built file's content can tell.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { remembering } from '@robotsmith/core/collections'
import { APP_PAGES, type BuiltFile, builtFiles, hasBadName, readStart, START_OF_HTML } from './built.js'
import { contentOf } from './compression.js'
import { htmlParser } from './parsers.js'
import { isFile } from './paths.js'

/** Next exports each page's data beside it, as numbered rows such as `1:"$Sreact.fragment"`. */
const START_OF_NEXT_DATA = /^[\da-f]*:[A-Z]{0,2}["[{]/

/** Gives a function that corrects the kind of a file: an HTML fragment is a document, and a `.txt` may be Next's data. */
export function contentReader(folder: string): (file: BuiltFile) => BuiltFile['kind'] {
  return remembering(({ name, kind, versions: [version] }) => {
    if (hasBadName(folder, version)) return kind
    const path = join(folder, version)
    if (kind === 'page') return isFragment(path) ? 'document' : kind
    return name.endsWith('.txt') && START_OF_NEXT_DATA.test(readStart(path)) ? 'data' : kind
  })
}

/** HTML with no doctype, `html`, `head` or `title` may be included in other pages. */
function isFragment(path: string): boolean {
  try {
    if (START_OF_HTML.test(readStart(path))) return false
  } catch {
    // Marking the page reports why it can't be read.
  }
  const html = contentOf(path)?.toString('latin1')
  // A page in UTF-16 has zero bytes. Google's verification file needs neither a tag nor a header.
  if (html === undefined || /\0|^google-site-verification:/.test(html)) return false
  let [isPage, openDrawings] = [false, 0]
  htmlParser({
    onprocessinginstruction(name) {
      isPage ||= name === '!doctype'
    },
    onopentagname(name) {
      if (name === 'svg') openDrawings++
      isPage ||= openDrawings === 0 && ['html', 'head', 'title'].includes(name)
    },
    onclosetag(name) {
      if (name === 'svg') openDrawings--
    },
  }).end(html)
  return !isPage
}

/** The element that an app renders into, by its id or its name. */
const APP_ROOT = /^(#_*(root|app|next|nuxt)|#?\w+-(root|app))$/
/** Room for a splash screen's words. */
const LONGEST_SHELL_TEXT = 200

/** For a folder whose framework we don't know: an app has a page for its routes, or a home page that leaves its content to a script. */
export function isAppFolder(folder: string): boolean {
  if (APP_PAGES.some((name) => isFile(join(folder, name)))) return true
  const home = join(folder, 'index.html')
  if (!isFile(home)) return false
  let [runsScript, hasRoot, text, openHidden] = [false, false, '', 0]
  const isHidden = (name: string): boolean => ['title', 'script', 'style', 'noscript', 'template'].includes(name)
  htmlParser({
    onopentag(name, attributes) {
      runsScript ||= name === 'script' && !('data-robotsmith' in attributes)
      hasRoot ||= APP_ROOT.test(name) || APP_ROOT.test(`#${attributes.id}`)
      if (isHidden(name)) openHidden++
    },
    onclosetag(name) {
      if (isHidden(name)) openHidden--
    },
    ontext(part) {
      if (openHidden === 0) text += part.trim()
    },
  }).end(readFileSync(home, 'utf8'))
  if (!runsScript) return false
  if (text.length <= (hasRoot ? LONGEST_SHELL_TEXT : 0)) return true
  return builtFiles(folder).every(({ kind, name }) => kind !== 'page' || /^(index|404|google\w+)\.html$/.test(name))
}

// The files of the webServer key: the server's config, and for Apache the robots.txt of the other environments.

import { readFileSync, rmSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { addTo } from '@robotsmith/core/collections'
import type { WebServer } from '@robotsmith/core/config'
import { errorOf, quote } from '@robotsmith/core/diagnostics'
import { checkServable, environmentOf, makeFile } from '@robotsmith/core/generate'
import { displayPath, entriesMatching, isFile } from '../../files/paths.js'
import { isOurFile, putRobotsFile, signed } from '../../files/robots-file.js'
import { replaceFile } from '../../files/write.js'
import type { Prepared } from '../../site/prepare.js'
import { failOnErrors } from '../../site/report.js'
import { apache, textFileOf } from './apache.js'
import { caddy } from './caddy.js'
import { nginx } from './nginx.js'
import type { Served } from './program.js'
import { refusalsOf } from './refusal.js'

const SYNTAXES = { nginx, caddy, apache }
const FILE_NAMES = { nginx: 'robots.nginx.conf', caddy: 'robots.caddy' }
const OTHER_TEXT = /^robotsmith\.[\w-]+\.txt$/
const BLOCK = /# BEGIN robotsmith\r?\n(?:(?!# BEGIN).)*?# END robotsmith(?:\r?\n|$)/s

/**
 * `folder` is served at the origin's root. What an earlier build left there, and this one has no use for, is removed.
 * Gives the line for the log.
 */
export function writeWebServer(prepared: Prepared, folder: string): string | undefined {
  const { config, loaded, site } = prepared
  const { webServer } = config
  const served = webServer ? servedEnvironments(prepared, webServer) : []
  const text = webServer && configText(webServer, served)
  const isApache = webServer?.type === 'apache'

  const others = new Map(
    served.flatMap(({ key, text }) => (isApache && text ? [[join(folder, textFileOf(key)), text]] : [])),
  )
  for (const [path, text] of others) putSigned(prepared, path, text)
  for (const path of entriesMatching(folder, OTHER_TEXT))
    if (!others.has(path) && isOurFile(prepared, path)) putRobotsFile(path, undefined)

  const htaccess = resolve(folder, '.htaccess')
  if (!isApache || webServer.file) putBlock(htaccess, undefined)
  if (!webServer || !text) return undefined
  const { type } = webServer
  const home = loaded.file ? dirname(loaded.file) : resolve(site.root, site.options.root ?? '.')
  const path = resolve(home, webServer.file ?? { ...FILE_NAMES, apache: htaccess }[type])
  if (isApache) putBlock(path, text)
  else putSigned(prepared, path, text)
  return `Config for ${type} → ${displayPath(path)}. The server needs ${SYNTAXES[type].needs(basename(path))}.`
}

function servedEnvironments(prepared: Prepared, { enforce }: WebServer): Served[] {
  const { config, facts, file: built } = prepared
  const domains = new Map(config.domains)
  // A preview build stays closed on every host that `domains` doesn't list.
  if (!domains.has('*') || built.environment.access !== 'public') domains.set('*', built.environment.name)
  const domainsOf = new Map<string, string[]>()
  for (const [domain, name] of domains) addTo(domainsOf, name, domain)
  return [...domainsOf].map(([name, own]) => {
    const environment = environmentOf(config, name)
    const made = environment === built.environment ? built : makeFile(environment, facts)
    if (made !== built) failOnErrors({ ...prepared, file: made }, checkServable(made, facts))
    const key = name.replace(/[^a-z\d-]/gi, (character) => `_${character.charCodeAt(0)}_`)
    const text = made.text === built.text ? undefined : made.text
    return { key, domains: own, text, refusals: refusalsOf(made.text, enforce), indexing: environment.indexing }
  })
}

function configText({ type }: WebServer, served: Served[]): string {
  const { write, longestLine } = SYNTAXES[type]
  const lines = ['# Each build replaces these lines. To change them, edit the robots config.', ...write(served)]
  const tooLong = lines.find((line) => Buffer.byteLength(line) > longestLine)
  if (!tooLong) return `${lines.join('\n')}\n`
  const message = `needs a longer line than ${type} can read. It starts with ${quote(tooLong.slice(0, 120))}.`
  const hint = 'Shorten that path, or give the indexing rules fewer crawlers.'
  throw errorOf('invalid-value', message, hint, { path: 'webServer' })
}

function putSigned(prepared: Prepared, path: string, text: string): void {
  if (isFile(path) && !isOurFile(prepared, path)) {
    const message = `${displayPath(path)} was not written by robotsmith, or has been edited, so it is not replaced.`
    const hint =
      "Move your own lines into your server's config and delete the file, or set webServer.file to a new path."
    throw errorOf('output-failed', message, hint)
  }
  putRobotsFile(path, signed(text))
}

/** Puts our block at the top of a file, or with no text takes it out. Latin-1 keeps every other byte as it is. */
function putBlock(path: string, text: string | undefined): void {
  const before = isFile(path) ? readFileSync(path, 'latin1') : ''
  const block = text ? Buffer.from(`# BEGIN robotsmith\n${text}# END robotsmith\n`).toString('latin1') : ''
  const after = before.replace(BLOCK, '').replace(/^(\xef\xbb\xbf)?/, (byteOrderMark) => byteOrderMark + block)
  if (after === before) return
  if (after) replaceFile(path, Buffer.from(after, 'latin1'))
  else rmSync(path)
}

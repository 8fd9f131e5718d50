// Stands in for Vercel, by reading `.vercel/output` (Build Output API, version 3). It follows the routes' headers and
// rewrites up to the first file, prerendered answer or function. It has no middleware, redirects or error pages.
import { existsSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { fileResponse, findFile, listen, readJson } from './cdn.js'

const output = resolve('.vercel/output')
const { routes = [], overrides = {} } = readJson(join(output, 'config.json'))

const phases = { start: [] }
let phase = 'start'
for (const route of routes) {
  if (route.handle) phase = route.handle
  else phases[phase] = [...(phases[phase] ?? []), route]
}

function meets({ type, key, value }, request) {
  const url = new URL(request.url)
  const actual = { host: url.hostname, header: key && request.headers.get(key), query: url.searchParams.get(key) }[type]
  return typeof actual === 'string' && new RegExp(`^(?:${value ?? '.*'})$`).test(actual)
}

/** Gives the path that a phase's routes lead to, and sets their headers on the way. */
function follow(phaseRoutes = [], start, request, outgoing) {
  let path = start
  for (const { src, dest, headers = {}, has = [], missing = [], caseSensitive, continue: goesOn } of phaseRoutes) {
    const pattern = new RegExp(`^(?:${src})$`, caseSensitive ? '' : 'i')
    const isMet = (condition) => meets(condition, request)
    if (!pattern.test(path) || !has.every(isMet) || missing.some(isMet)) continue
    for (const [name, value] of Object.entries(headers)) outgoing.setHeader(name, value)
    if (dest) path = join('/', path.replace(pattern, dest).split('?')[0])
    if (!goesOn) break
  }
  return path
}

function staticAnswer(name) {
  const [renamed, { contentType } = {}] =
    Object.entries(overrides).find(([file, { path = file }]) => path === name) ?? []
  const file = findFile(join(output, 'static'), renamed ?? name)
  return file && fileResponse(file, { headers: contentType && { 'content-type': contentType } })
}

function prerenderedAnswer(name) {
  const settings = join(output, 'functions', `${name}.prerender-config.json`)
  if (!existsSync(settings)) return undefined
  const { fallback, initialStatus: status, initialHeaders: headers } = readJson(settings)
  return fallback && fileResponse(join(dirname(settings), fallback), { status, headers })
}

async function invoke(folder, request, incoming, outgoing) {
  const { handler, environment } = readJson(join(folder, '.vc-config.json'))
  Object.assign(process.env, environment)
  process.chdir(folder)
  const { default: entry } = await import(pathToFileURL(handler))
  if (entry.fetch) return entry.fetch(request)
  await entry(incoming, outgoing)
}

listen((request, incoming, outgoing) => {
  let path = new URL(request.url).pathname
  for (const phase of ['start', 'filesystem', 'rewrite']) {
    path = follow(phases[phase], path, request, outgoing)
    const name = path.slice(1) || 'index'
    const stored = staticAnswer(name) ?? prerenderedAnswer(name)
    if (stored) return stored
    const folder = join(output, 'functions', `${name}.func`)
    if (existsSync(folder)) return invoke(folder, request, incoming, outgoing)
  }
  return new Response(null, { status: 404 })
})

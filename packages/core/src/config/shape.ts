import { type Diagnostic, mistake } from '../diagnostics/diagnostic.js'
import { errorOf } from '../diagnostics/error.js'
import { suggest } from '../diagnostics/suggest.js'
import { quote } from '../diagnostics/text.js'
import { type ShapeIssue, shapeIssues } from './schema.js'
import { isPlain, snapshot } from './snapshot.js'
import type { RobotsConfig } from './types.js'
import { keyPath, type ReportMistake } from './values.js'

type Container = Record<PropertyKey, unknown>

const USE_GROUPS =
  'Put the rules for all crawlers at the top, and the rest in groups. Here groups inherit the shared rules, unless they say inherit: false.'

const USE_EXCEPT = 'For a noindex with exceptions, write indexing: { paths, except, noindex: true }.'

/** The keys of other generators, and of other places in our own config. */
const OTHER_KEYS = new Map([
  ['rules', USE_GROUPS],
  ['policy', USE_GROUPS],
  ['policies', USE_GROUPS],
  ['userAgent', USE_GROUPS],
  ['host', 'Use site, at the top, for the public URL. No Host line is written, since no crawler reads one.'],
  ['except', `To make an exception to a disallow, use allow. ${USE_EXCEPT}`],
  ['siteUrl', 'Use site.'],
  ['additionalSitemaps', 'List them in sitemap.'],
  ['access', 'The top level describes production. access belongs in environments.<name>.'],
])

const TYPE_NAMES: Record<string, string> = {
  string: 'a string',
  number: 'a finite number',
  boolean: 'true or false',
}

/** Reports wrong types and unknown keys, and gives the config without them, so that the rest can be checked too. */
export function checkShape(given: unknown, report: ReportMistake): RobotsConfig {
  const input = snapshot(given)
  if (!isPlain(input)) {
    const hint =
      typeof input === 'function' || input instanceof Promise
        ? 'This takes a config object, not a function or a promise. Call and await the function first, or use loadConfig().'
        : "Export an object, such as defineConfig({ disallow: '/admin/' }), or a function that returns one."
    throw errorOf('invalid-value', `The config is ${describe(input)}, not an object.`, hint)
  }
  for (const issue of shapeIssues(input)) {
    const { holder, key, path } = locate(input, issue)
    if (issue.code !== 'unrecognized_keys') {
      const found = wrongValue(holder[key], issue)
      report(key === 'noindex' && isPlain(holder[key]) ? { ...found, hint: USE_EXCEPT } : found, path)
      holder[key] = undefined
      continue
    }
    for (const name of issue.keys) {
      if ((holder[key] as Container)[name] === undefined) continue
      const hint = OTHER_KEYS.get(name) ?? keyHint(name, issue.message.split(','))
      report(mistake('unknown-key', 'is not a key that can be used here.', hint), keyPath(path, name))
    }
  }
  return input
}

/** "index" is two letters from "noindex", and "unblock" from "block". Neither is a misspelling of its opposite. */
function keyHint(name: string, known: string[]): string {
  const stemOf = (key: string): string => key.toLowerCase().replace(/^(no|un)[-_]?/, '')
  const isOpposite = (key: string): boolean =>
    stemOf(key) === stemOf(name) && /^(no|un)/i.test(key) !== /^(no|un)/i.test(name)
  return known.some(isOpposite) ? `Use one of: ${known.join(', ')}.` : suggest(name, known)
}

/** The object and key that hold the value of an issue, and its place as messages write it. */
function locate(config: Container, issue: ShapeIssue): { holder: Container; key: PropertyKey; path: string } {
  let holder: Container = { config }
  let key: PropertyKey = 'config'
  let path = ''
  for (const step of issue.path) {
    const value = holder[key] as Container
    if (typeof step === 'number' && !Array.isArray(value)) continue
    holder = value
    key = step
    path = typeof step === 'number' ? `${path}[${step}]` : keyPath(path, String(step))
  }
  return { holder, key, path }
}

function wrongValue(value: unknown, issue: ShapeIssue): Diagnostic {
  const hint =
    issue.code === 'invalid_value'
      ? suggest(typeof value === 'string' ? value : '', issue.values.map(String))
      : `Give ${(issue.code === 'invalid_type' && TYPE_NAMES[issue.expected]) || 'an object'}${otherWay(value)}.`
  return mistake('invalid-value', `can't be ${describe(value)}.`, hint)
}

/** The end of a hint. It offers to leave a value out only if it is empty, because any other may hold rules. */
function otherWay(value: unknown): string {
  if (Array.isArray(value)) return '. To put one list into another, spread it: [...list]'
  return value ? '' : ', or leave it out'
}

function describe(value: unknown): string {
  if (typeof value === 'string') return `the string ${quote(value)}`
  if (Object(value) !== value) return String(value)
  if (Array.isArray(value)) return 'a list'
  return isPlain(value) ? 'an object' : `a ${Object.prototype.toString.call(value).slice(8, -1)}`
}

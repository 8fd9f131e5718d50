import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Node } from '@babel/types'
import { ROUTE_NAME, SITEMAP_PLUGINS } from '../deliver/owners.js'
import { reasonOf } from '../diagnostics/text.js'
import { readRobots } from '../input/read-input.js'
import { entriesMatching, isFile, withRouteGroups } from '../load/files.js'
import { textInProduction } from './as-production.js'
import { dependencies } from './frameworks.js'
import type { SourceKind } from './next-sources.js'
import { nameOf, nodesIn, parseModule, stringsIn } from './syntax.js'
import { unusualOwners } from './unusual-owners.js'

/** Something that makes /robots.txt today. */
export interface Owner {
  name: string
  /** How to retire it, as the start of a sentence. */
  retire: string
  /** The file that it makes for production, where that could be had. */
  text?: string
  isCode?: boolean
  /** Why it couldn't be run or read. */
  failure?: string
}

const APP_FOLDERS = ['app', 'src/app']
const STATIC_FOLDERS = ['public', 'static', ...APP_FOLDERS, 'src/public', 'src', '.']
const ROUTE_FOLDERS = ['pages', 'src/pages', 'src/routes', 'app/routes', 'server/routes', 'src/server/routes']

const NUXT_MODULES = ['@nuxtjs/robots', '@nuxtjs/seo', 'nuxt-simple-robots']
const OTHER_TOOLS = [
  'astro-robots-txt',
  'astro-robots',
  'vite-plugin-robots',
  'vite-plugin-robots-txt',
  'vite-plugin-robots-ts',
  'gatsby-plugin-robots-txt',
  'robotstxt-webpack-plugin',
]

/** What makes the file, with the likeliest first: a robots.txt beside a generator is often its old output. */
export async function findOwners(frameworkConfigs: string[]): Promise<Owner[]> {
  const configs = frameworkConfigs.flatMap((file) => syntaxOf(file) ?? [])
  const owners: Owner[] = []
  for (const file of APP_FOLDERS.flatMap((folder) => entriesMatching(folder, /^robots\.[jt]sx?$/)))
    owners.push(...(await run(file, `Delete ${file}`, 'next')))
  for (const file of entriesMatching('.', /^next-sitemap(\.config)?\.[cm]?[jt]s$/))
    owners.push(
      ...(await run(
        file,
        `Set generateRobotsTxt: false in ${file}, and add '/robots.txt' to its exclude list`,
        'next-sitemap',
      )),
    )

  const ofVitePress = frameworkConfigs
    .filter((file) => file.includes('.vitepress'))
    .map((file) => join(file, '../../public'))
  const folders = [...configs.flatMap((config) => settingsIn(config, 'publicDir')), ...ofVitePress, ...STATIC_FOLDERS]
  for (const name of new Set(folders.flatMap((folder) => entriesMatching(folder, /^robots\.txt$/i)).filter(isFile)))
    owners.push(...(await attempt({ name, retire: `Delete ${name}` }, async () => (await readRobots(name)).text)))
  const known = [...owners, ...routes(), ...tools(configs)]
  return known.length > 0 ? known : unusualOwners()
}

const run = (name: string, retire: string, kind: SourceKind): Promise<Owner[]> =>
  attempt({ name, retire, isCode: true }, () => textInProduction(kind, name))

/** An owner with its text or its failure. One that turns out to make no file is no owner. */
async function attempt(owner: Owner, read: () => Promise<string | undefined>): Promise<Owner[]> {
  try {
    const text = await read()
    return text === undefined ? [] : [{ ...owner, text }]
  } catch (error) {
    return [{ ...owner, failure: reasonOf(error).split('\n')[0] }]
  }
}

function syntaxOf(file: string): Node | undefined {
  try {
    return parseModule(readFileSync(file, 'utf8'))
  } catch {
    return undefined
  }
}

/** The strings that a key is set to, anywhere in a config. */
const settingsIn = (config: Node, key: string): string[] =>
  [...nodesIn(config)].flatMap((node) =>
    node.type === 'ObjectProperty' && nameOf(node.key) === key ? stringsIn(node.value) : [],
  )

function routes(): Owner[] {
  const isOurs = (file: string): boolean => {
    const route = syntaxOf(file)
    return route !== undefined && stringsIn(route).some((text) => /^robotsmith(\/|$)/.test(text))
  }
  return [...APP_FOLDERS, ...ROUTE_FOLDERS]
    .flatMap(withRouteGroups)
    .flatMap((folder) => entriesMatching(folder, ROUTE_NAME))
    .flatMap((path) => (isFile(path) ? path : entriesMatching(path, /^\+?(route|page|server|index)\.\w+$/)))
    .filter((file) => !APP_FOLDERS.some((folder) => file === join(folder, 'robots.txt')) && !isOurs(file))
    .map((name) => ({ name, retire: `Delete ${name}` }))
}

function tools(configs: Node[]): Owner[] {
  const mentioned = new Set([...dependencies(), ...configs.flatMap(stringsIn)])
  const isOff = (key: string): boolean =>
    configs.some((config) =>
      [...nodesIn(config)].some((node) => {
        if (node.type !== 'ObjectProperty' || nameOf(node.key) !== key) return false
        const { value } = node
        return value.type === 'BooleanLiteral' && !value.value
      }),
    )
  const owners = (names: string[], retire: (name: string) => string): Owner[] =>
    names.filter((name) => mentioned.has(name)).map((name) => ({ name, retire: retire(name) }))
  return [
    ...owners(
      isOff('generateRobotsTxt') ? [] : SITEMAP_PLUGINS,
      (name) => `Set generateRobotsTxt: false in the options of ${name}`,
    ),
    ...owners(
      NUXT_MODULES,
      (name) => `Turn off the robots.txt of ${name} with robots: { enabled: false } in nuxt.config`,
    ),
    ...owners(OTHER_TOOLS, (name) => `Remove ${name}`),
    ...(mentioned.has('/robots.txt')
      ? [
          {
            name: "a rule in your framework's config",
            retire: "Remove any rewrite or redirect of /robots.txt from your framework's config",
          },
        ]
      : []),
  ]
}

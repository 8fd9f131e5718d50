import { basename, join } from 'node:path'
import type { ObjectProperty } from '@babel/types'
import { reasonOf } from '@robotsmith/core/diagnostics'
import { entriesMatching, isFile } from '@robotsmith/kit/files/paths'
import { stringsIn, valuesOf } from '@robotsmith/kit/files/syntax'
import { readRobots } from '@robotsmith/kit/input/read-input'
import { ROUTE_NAME, SITEMAP_PLUGINS } from '@robotsmith/kit/site/owners'
import { isSourceCode } from '../import/source-code.js'
import { runAsProduction } from './as-production.js'
import { dependencies } from './frameworks.js'
import { mentions } from './repository.js'

/** Something that makes /robots.txt today. */
export interface OldSource {
  name: string
  /** How to retire it, as the start of a sentence. */
  retire: string
  /** The file that it makes for production, where that could be had. */
  text?: string
  isCode?: boolean
  /** Whether it is in a folder that the site may not publish. */
  isUncertain?: boolean
  /** Why it couldn't be run or read. */
  failure?: string
}

const APP_FOLDERS = ['app', 'src/app']
const STATIC_FOLDERS = ['public', 'static', ...APP_FOLDERS, 'src/public', 'src', '.']
/** Nuxt Robots renames the file to `_robots.txt`. */
const STATIC_NAME = /^_?robots\.txt$/i
/** Next serves only the one at the top of `app`, but projects keep one under `[locale]` too. */
const NEXT_METADATA_FILE = /^(src[\\/])?app[\\/]([([][^\\/]+[\\/])+robots\.[jt]sx?$/
const PLATFORM_CONFIGS = ['vercel.json', 'netlify.toml', '_redirects', 'public/_redirects']
const SOURCE_ENTRY = /^(?!\.|(node_modules|dist|build|out|_site|coverage|vendor|target|tests?|fixtures)$)/
const DEEPEST = 5

export const NUXT_ROBOTS = /^(@nuxtjs\/(robots|seo)|nuxt-simple-robots)$/
const OTHER_TOOLS = /^(astro-robots|(vite|gatsby)-plugin-robots|robotstxt-webpack-plugin)/

/** What makes the file, with the likeliest first: a robots.txt beside a generator is often its old output. */
export async function findOldSources(configs: string[], settings: ObjectProperty[]): Promise<OldSource[]> {
  const owners: OldSource[] = []
  async function read(owner: OldSource): Promise<void> {
    try {
      const text = await (owner.isCode ? runAsProduction(owner.name) : readPlainFile(owner.name))
      // A next-sitemap config may make no file.
      if (text !== undefined) owners.push({ ...owner, text })
    } catch (error) {
      owners.push({ ...owner, failure: reasonOf(error).split('\n')[0] })
    }
  }

  for (const name of APP_FOLDERS.flatMap((folder) => entriesMatching(folder, /^robots\.[jt]sx?$/)))
    await read({ name, retire: `Delete ${name}`, isCode: true })
  const sitemapConfigs = entriesMatching('.', /^next-sitemap(\.config)?\.[cm]?[jt]s$/)
  for (const name of sitemapConfigs) {
    const retire = `Set generateRobotsTxt: false in ${name}, and add '/robots.txt' to its exclude list`
    await read({ name, retire, isCode: true })
  }
  const ofVitePress = configs.filter((file) => file.includes('.vitepress')).map((file) => join(file, '../../public'))
  const folders = [...valuesOf(settings, 'publicDir').flatMap(stringsIn), ...ofVitePress, ...STATIC_FOLDERS]
  const files = new Set(folders.flatMap((folder) => entriesMatching(folder, STATIC_NAME)).filter(isFile))
  for (const name of files) await read({ name, retire: `Delete ${name}` })

  const others = namedBelow('.').filter((name) => !files.has(name) && !mentions(name, /['"]robotsmith['"/]/))
  for (const name of others) {
    if (STATIC_NAME.test(basename(name)))
      await read({ name, retire: `Delete ${name} (unless it is another site's)`, isUncertain: true })
    else owners.push({ name, retire: `Delete ${name}`, isCode: true })
  }
  const rewriting = [...configs, ...PLATFORM_CONFIGS].filter((name) => mentions(name, /(^|['"])\/robots\.txt/m))
  return [
    ...owners,
    ...tools(settings, sitemapConfigs.length > 0 ? SITEMAP_PLUGINS : [...SITEMAP_PLUGINS, 'next-sitemap']),
    ...rewriting.map((name) => ({
      name: `a rule in ${name}`,
      retire: `Remove any rewrite or redirect of /robots.txt from ${name}`,
    })),
  ]
}

async function readPlainFile(name: string): Promise<string> {
  const { text } = await readRobots(name)
  if (isSourceCode(name, text)) throw new Error('it is a template, or has no rules')
  return text
}

/** Files and routes with the name, but not those of another package. */
function namedBelow(folder: string, depth = 0): string[] {
  if (depth > DEEPEST || (depth > 0 && isFile(join(folder, 'package.json')))) return []
  return entriesMatching(folder, SOURCE_ENTRY).flatMap((entry) => {
    if (NEXT_METADATA_FILE.test(entry)) return entry
    if (!ROUTE_NAME.test(basename(entry))) return namedBelow(entry, depth + 1)
    return isFile(entry) ? entry : entriesMatching(entry, /^\+?(route|page|server|index)\.\w+$/)
  })
}

function tools(settings: ObjectProperty[], sitemapTools: string[]): OldSource[] {
  const isOff = valuesOf(settings, 'generateRobotsTxt').some((each) => each.type === 'BooleanLiteral' && !each.value)
  return [...new Set([...dependencies(), ...valuesOf(settings, 'modules').flatMap(stringsIn)])].flatMap((name) => {
    if (NUXT_ROBOTS.test(name))
      return { name, retire: `Turn off ${name} with robots: { enabled: false } in nuxt.config` }
    if (sitemapTools.includes(name) && !isOff)
      return { name, retire: `Set generateRobotsTxt: false in the options of ${name}` }
    return OTHER_TOOLS.test(name) ? { name, retire: `Remove ${name}` } : []
  })
}

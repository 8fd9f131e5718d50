import { resolve } from 'node:path'
import { importModule } from '@robotsmith/kit/load/import-module'

type Some<T> = T | T[] | undefined

/** A group, as both Next and next-sitemap take it. */
interface Group {
  userAgent?: Some<string>
  allow?: Some<string>
  disallow?: Some<string>
  crawlDelay?: number
  other?: Record<string, Some<string | number>>
}

interface NextRobots {
  rules?: Some<Group>
  sitemap?: Some<string>
}

interface NextSitemapConfig {
  siteUrl?: string
  generateRobotsTxt?: boolean
  sitemapBaseFileName?: string
  robotsTxtOptions?: {
    policies?: Group[]
    additionalSitemaps?: string[]
    transformRobotsTxt?(config: NextSitemapConfig, text: string): string | Promise<string>
  }
}

const linesOf = (key: string, values: Some<string | number>): string =>
  [values ?? []]
    .flat()
    .map((value) => `${key}: ${value}\n`)
    .join('')

const groupText = ({ userAgent, allow, disallow, crawlDelay, other }: Group): string =>
  [
    linesOf('User-agent', userAgent || '*'),
    linesOf('Allow', allow),
    linesOf('Disallow', disallow),
    linesOf('Crawl-delay', crawlDelay || undefined),
    ...Object.entries(other ?? {}).map(([key, values]) => linesOf(key, values)),
    '\n',
  ].join('')

/** The file that Next makes of `app/robots.ts`. */
async function nextRobotsText(robots: unknown): Promise<string> {
  if (typeof robots !== 'function') throw new Error('its default export is not a function')
  const { rules, sitemap }: NextRobots = (await robots()) ?? {}
  if (!rules) throw new Error('it returned no rules')
  // Next writes no line for an empty string.
  const groups = [rules].flat().map((each) => ({ ...each, allow: each.allow || [], disallow: each.disallow || [] }))
  return groups.map(groupText).join('') + linesOf('Sitemap', sitemap || undefined)
}

/** The file that next-sitemap makes, if it is told to make one. */
async function nextSitemapText(config: NextSitemapConfig | undefined): Promise<string | undefined> {
  if (!config?.generateRobotsTxt) return undefined
  const { siteUrl, sitemapBaseFileName = 'sitemap', robotsTxtOptions = {} } = config
  const { policies = [{ allow: '/' }], additionalSitemaps = [], transformRobotsTxt } = robotsTxtOptions
  const index = `${String(siteUrl).replace(/\/$/, '')}/${sitemapBaseFileName}.xml`
  const text = policies.map(groupText).join('') + linesOf('Sitemap', [index, ...additionalSitemaps])
  if (!transformRobotsTxt) return text
  const transformed = await transformRobotsTxt(config, text)
  if (typeof transformed !== 'string') throw new Error('its transformRobotsTxt returned no text')
  return transformed
}

export async function textMadeBy(file: string): Promise<string | undefined> {
  const exported = await importModule(resolve(file))
  const value = exported?.default ?? exported
  return file.startsWith('next-sitemap') ? nextSitemapText(value) : nextRobotsText(value)
}

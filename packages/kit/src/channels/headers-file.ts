// The `_headers` file of Netlify and Cloudflare.
import { readFileSync, rmSync } from 'node:fs'
import { type Diagnostic, quote } from '@robotsmith/core/diagnostics'
import { isOn, reader, type Variables } from '@robotsmith/core/environment'
import {
  covers,
  dependsOnQuery,
  headerValue,
  type IndexingRule,
  indexingMatcher,
  namesQuery,
  satisfies,
  spelledFromRoot,
} from '@robotsmith/core/protocol'
import { type BuiltFile, isContent } from '../files/built.js'
import { isFile } from '../files/paths.js'
import { replaceFile } from '../files/write.js'
import { type Delivery, headerPatternsOf, variesByQuery } from './deliveries.js'
import { flavourIn, usesWrangler } from './flavour.js'
import { HeaderBlocks } from './headers-blocks.js'
import { type HeaderBlock, isExact, patternOf, readBlocks, withBlocks, withoutOurLines } from './headers-text.js'
import { type Channel, planDelivery, type Refusal } from './planner.js'
import { vercelAdviser } from './vercel.js'

const MADE_BY_US = '# robotsmith made this file\n'

const readIfThere = (file: string): string | undefined => (isFile(file) ? readFileSync(file, 'latin1') : undefined)

/** Cloudflare Pages gives each deployment's own address a noindex, but not where `_headers` sets any X-Robots-Tag. */
const DEPLOYMENTS: HeaderBlock = {
  source: 'https://:version.:project.pages.dev/*',
  instructions: [{ directives: ['noindex'] }],
}

const NO_QUERY: Refusal = {
  reason: "it depends on the URL's query, which a static host's headers can't name",
  fix: 'Name the path alone, or put these files under "except". With nginx, Caddy or Apache, set webServer in the config',
}

/** A rule's path as a block's first line. Both platforms read one star and no exception, and a colon starts a placeholder. */
function wholePaths(delivery: Delivery): string[] {
  const { pattern, except } = delivery.rule
  if (except || namesQuery(pattern)) return []
  const sources = headerPatternsOf(delivery).map(spelledFromRoot)
  return sources.every((source) => /^\/[^*:]*(\*[^*:]*)?$/.test(source)) ? sources : []
}

/** The exact paths of a delivery's files. An app's routes have none. */
function exactPaths({ rule, target, files }: Delivery): string[] {
  const urls = target === 'addresses' && !rule.host ? [] : files.flatMap((file) => file.urls)
  return urls.some((url) => /[*:]/.test(url)) ? [] : urls
}

function onHosts({ host = '' }: IndexingRule, paths: string[]): string[] {
  // Cloudflare needs a placeholder for each label. Its own domains have one or two before them.
  const hosts = host.startsWith('*') ? [':project', ':version.:project'].map((each) => each + host.slice(1)) : [host]
  return hosts.flatMap((each) => paths.map((path) => (each && `https://${each}`) + path))
}

/** Netlify's parser ignores case and a final slash, lets `/app/*` match `/apply`, and may take a dot for any character. */
function asNetlifyReads(source: string): RegExp {
  const escaped = source.replace(/[$()+[\]^{|}\\]/g, '\\$&')
  return new RegExp(`^${escaped.replace(/\/(\*?)$/, '$1').replace('*', '.*')}/?$`, 'i')
}

interface Built {
  root: string
  env: Variables
  rules: IndexingRule[]
  files: BuiltFile[]
}

/** `write` gives the file the deliveries that it has taken, and takes out the lines of an earlier build. */
export function headersFileChannel(file: string, { root, env, rules, files }: Built): Channel & { write(): void } {
  const found = readIfThere(file)
  const own = withoutOurLines((found ?? '').replace(MADE_BY_US, ''))
  const isUsersFile = found !== undefined && (own !== '' || !found.includes(MADE_BY_US))
  const flavour = flavourIn(env)
  const isUploadedToCloudflare = !flavour && rules.length > 0 && usesWrangler(root)
  const isOnPages = isOn(reader(env)('CF_PAGES')) || isUploadedToCloudflare
  // The empty block keeps room for that one within Cloudflare's limit.
  const reserved = isOnPages ? [{ ...DEPLOYMENTS, instructions: [] }] : []
  const blocks = new HeaderBlocks([...readBlocks(own), ...reserved], flavour, root)
  const rulesAt = indexingMatcher(rules.filter((rule) => !rule.host && !dependsOnQuery(rule)))
  const adviceForVercel = vercelAdviser(rules, root)

  const catchesOthers = (source: string, rule: IndexingRule): boolean => {
    if (flavour === 'cloudflare' || rule.host || source === '/*') return false
    const read = asNetlifyReads(source)
    return files.some(
      (file) => isContent(file) && file.urls.some((url) => read.test(url)) && !satisfies(rulesAt(file.urls), rule),
    )
  }

  /** The lists of paths that would each meet a delivery, the best first. */
  const choicesFor = (delivery: Delivery): string[][] => {
    const sources = wholePaths(delivery)
    const whole = sources.some((source) => catchesOthers(source, delivery.rule)) ? [] : sources
    const choices = [whole, exactPaths(delivery)].filter((paths) => paths.length > 0)
    // Netlify reads a star loosely, and has no limit on rules.
    return flavour === 'netlify' && whole[0] !== '/*' ? choices.reverse() : choices
  }

  /** A site that is uploaded from elsewhere shows its platform by having the file, by Wrangler, or by the name of its mirror. */
  const mayBeRead = ({ rule: { host } }: Delivery): boolean => {
    if (host) return flavour ? flavour === 'cloudflare' : /(^|\.)(pages|workers)\.dev$/.test(host)
    return flavour ? flavour === 'netlify' || flavour === 'cloudflare' : isUsersFile || isUploadedToCloudflare
  }

  return {
    name: flavour ? '_headers' : '_headers (which only Netlify and Cloudflare read)',
    carries: ({ target }) => target === 'files' || target === 'addresses',
    isUnsure: !flavour,
    take(delivery) {
      if (delivery.files.some((each) => variesByQuery(delivery.rule, each))) return NO_QUERY
      if (!mayBeRead(delivery))
        return unread(delivery.rule, delivery.target === 'files' ? adviceForVercel(delivery) : undefined)
      let refusal: Refusal | undefined
      for (const paths of choicesFor(delivery)) {
        const obstacle = blocks.add(onHosts(delivery.rule, paths), delivery.rule)
        if (!obstacle) return undefined
        refusal ??= obstacle
      }
      return refusal ?? { reason: '_headers would read a "*" or ":" in the name as a wildcard', fix: 'Rename the file' }
    },
    write() {
      const ours = blocks.ours()
      const liftsNoindex =
        isOnPages &&
        !ours.some(({ source }) => source === DEPLOYMENTS.source) &&
        ours.some(({ instructions }) => !satisfies(instructions, { directives: ['noindex'] }))
      // It comes first, so that no crawler's name covers it.
      const text = withBlocks(own, liftsNoindex ? [DEPLOYMENTS, ...ours] : ours) + (isUsersFile ? '' : MADE_BY_US)
      if (text === MADE_BY_US) rmSync(file, { force: true })
      else if (text !== found) replaceFile(file, Buffer.from(text, 'latin1'))
    },
  }
}

function unread({ host }: IndexingRule, onVercel?: string): Refusal {
  const onNetlify = host
    ? `On Netlify, remove this mirror, and add the line "https://${host.replace('*', '<name>')}/* https://<your site>/:splat 301!" to public/_redirects`
    : 'On Netlify or Cloudflare, add an empty _headers file to the site, usually as public/_headers, or in SvelteKit static/_headers'
  const fixes = [
    onNetlify,
    !host?.endsWith('netlify.app') && onVercel,
    'With nginx, Caddy or Apache, set webServer in the config',
  ]
  return {
    reason: "such a file can't hold a tag, and this build has no way to give it a header",
    fix: fixes.filter(Boolean).join('. '),
  }
}

/** For a folder that we can't add to: reports each delivery that its `_headers` doesn't meet already. */
export function missingHeaders(file: string, deliveries: Delivery[], reason: string): Diagnostic[] {
  const blocks = readBlocks(readIfThere(file) ?? '')
  const isMet = ({ rule, files }: Delivery): boolean =>
    files.every(({ urls: [url] }) => {
      const matching = blocks.filter((block) =>
        isExact(block) ? block.source === url : covers(patternOf(block), `${url}$`),
      )
      const lastReset = matching.findLastIndex(({ detaches }) => detaches)
      return matching
        .slice(Math.max(lastReset, 0))
        .some(({ source, instructions }) => source.startsWith('/') === !rule.host && satisfies(instructions, rule))
    })
  const refuse = (delivery: Delivery): Refusal => {
    const whole = wholePaths(delivery)
    const lines = onHosts(delivery.rule, whole.length > 0 ? whole : exactPaths(delivery))
      .slice(0, 3)
      .map((source) => `${quote(source)} and below it "  X-Robots-Tag: ${headerValue([delivery.rule])}"`)
    return { reason, fix: `On Netlify or Cloudflare, add to public/_headers the line ${lines.join(', then ')}` }
  }
  const unmet = deliveries.filter((delivery) => !isMet(delivery))
  return planDelivery(unmet, [{ name: '_headers', carries: () => true, take: refuse }]).problems
}

import { readFileSync, rmSync } from 'node:fs'
import { quote } from '../../diagnostics/text.js'
import { flavourIn, type HeadersFlavour, type Variables } from '../../environment/platforms.js'
import { isFile } from '../../load/files.js'
import { headerValue, satisfies } from '../../protocol/indexing.js'
import { covers } from '../../protocol/pattern-relations.js'
import { replaceFile } from '../write-file.js'
import { blocksFor, clashIn, detacherIn, patternsFor } from './headers-blocks.js'
import { patternOf, readBlocks, withBlocks, withoutOurLines } from './headers-text.js'
import { isOnCloudflare, mirrorAdvice } from './mirrors.js'
import { SAME_FOR_EVERY_QUERY } from './needs.js'
import { blocksInNetlifyToml } from './netlify-toml.js'
import { MOST_OVERLAPS } from './overlapping.js'
import { replacedHeader } from './own-headers.js'
import type { Channel, Need, Refusal } from './planner.js'
import { vercelAdviser } from './vercel-advice.js'

/** Cloudflare ignores the rules after this many. */
const MOST_CLOUDFLARE_RULES = 100
const LONGEST_CLOUDFLARE_VALUE = 2000 - '  X-Robots-Tag: '.length

const MADE_BY_US = '# robotsmith made this file\n'

const readIfThere = (file: string): string | undefined => (isFile(file) ? readFileSync(file, 'latin1') : undefined)

/** The `_headers` file of Netlify and Cloudflare. `all` are the build's needs, for the advice on other platforms. */
export function headersFileChannel(file: string, root: string, env: Variables, all: Need[]): Channel {
  const found = readIfThere(file)
  const own = withoutOurLines((found ?? '').replace(MADE_BY_US, ''))
  const isUsersFile = found !== undefined && (own !== '' || !found.includes(MADE_BY_US))
  const flavour = flavourIn(env)
  // A site that is uploaded from elsewhere shows by having the file that its platform reads one.
  const isRead = flavour ? flavour === 'netlify' || flavour === 'cloudflare' : isUsersFile
  const adviseOnVercel = vercelAdviser(all)

  return {
    targets: ['files', 'app-routes', 'pages', 'mirror'],
    varies: 'by-domain',
    refuses(need) {
      const { rule, target } = need
      if (rule.pattern.includes('?')) return SAME_FOR_EVERY_QUERY
      if (rule.host) return isOnCloudflare(rule.host, flavour) ? undefined : mirrorAdvice(rule, flavour)
      if (!isRead) return unread(need, adviseOnVercel(need))
      if (patternsFor(need)) return undefined
      return target === 'app-routes'
        ? { reason: 'a path in _headers can have only one "*"', fix: 'Write a path with no "*", such as "/account/"' }
        : { reason: '_headers would read a "*" or ":" in the name as a wildcard', fix: 'Rename the file' }
    },
    refusesTogether: (needs) => (needs.length > 0 ? refusalOfAll(own, needs, root, flavour) : undefined),
    apply(needs) {
      const text = withBlocks(own, blocksFor(needs) ?? []) + (isUsersFile ? '' : MADE_BY_US)
      if (text === MADE_BY_US) rmSync(file, { force: true })
      else if (text !== found) replaceFile(file, Buffer.from(text, 'latin1'))
    },
  }
}

function unread({ target }: Need, onVercel: string | undefined): Refusal {
  const fixes = ['On Netlify or Cloudflare, add an empty _headers file to the site, usually as public/_headers']
  if (onVercel) fixes.push(onVercel)
  if (target === 'app-routes') fixes.push("If the site has no client-side routes, set Vite's appType: 'mpa'")
  return {
    reason: `only a header could carry it there, and this platform doesn't read a _headers file`,
    fix: fixes.join('. '),
  }
}

function refusalOfAll(
  own: string,
  needs: Need[],
  root: string,
  flavour: HeadersFlavour | undefined,
): Refusal | undefined {
  const fix = 'Use fewer, wider patterns'
  const ours = blocksFor(needs)
  if (!ours) return { reason: `the rules overlap in more than ${MOST_OVERLAPS} ways`, fix }
  if (
    flavour !== 'netlify' &&
    ours.some(({ instructions }) => headerValue(instructions).length > LONGEST_CLOUDFLARE_VALUE)
  )
    return { reason: 'a line of _headers would be longer than Cloudflare reads', fix: 'Name fewer crawlers' }
  const all = readBlocks(withBlocks(own, ours))
  if (flavour !== 'netlify' && all.length > MOST_CLOUDFLARE_RULES)
    return { reason: `_headers would pass Cloudflare's ${MOST_CLOUDFLARE_RULES} rules`, fix }

  // Netlify lets a later header replace an earlier one, and Cloudflare joins them. An unknown platform may be either.
  const sources = new Set(ours.map(({ source }) => source))
  const isOurs = ({ source }: { source: string }): boolean => sources.has(source)
  const detaching = flavour === 'netlify' ? undefined : detacherIn(all, isOurs)
  if (detaching)
    return {
      reason: `in _headers, "! X-Robots-Tag" under ${quote(detaching.source)} would remove it again`,
      fix: 'Delete that line, and list in the config only the paths that should have the rule',
    }
  const inToml = flavour === 'cloudflare' ? [] : blocksInNetlifyToml(root)
  const forPaths = [...all, ...inToml].filter(({ source }) => source.startsWith('/'))
  const clash =
    (flavour !== 'cloudflare' && clashIn(forPaths, isOurs, true)) ||
    (flavour !== 'netlify' && clashIn(all, isOurs, false))
  if (!clash) return undefined
  if (inToml.includes(clash[1])) return replacedHeader(clash[1].source, 'netlify.toml')
  const theirs = readBlocks(own).find(
    ({ source, instructions }) => instructions.length > 0 && clash.some((block) => block.source === source),
  )
  if (theirs) return replacedHeader(theirs.source, '_headers')
  return {
    reason: `in _headers, the rules for ${quote(clash[0].source)} and ${quote(clash[1].source)} would not add up`,
    fix: "Give them paths that don't overlap",
  }
}

/** For a folder that we can't add to: a need is met only where the user's own `_headers` meets it. */
export function givenHeadersChannel(file: string, reason: string, fix?: string): Channel {
  const blocks = readBlocks(readIfThere(file) ?? '')
  const isMet = ({ rule, files }: Need): boolean =>
    files.every(({ urls: [url] }) => {
      const matching = blocks.filter((block) => covers(patternOf(block), `${url}$`))
      const lastReset = matching.findLastIndex(({ detaches }) => detaches)
      return matching
        .slice(Math.max(lastReset, 0))
        .some(({ source, instructions }) => source.startsWith('/') === !rule.host && satisfies(instructions, rule))
    })
  return {
    targets: ['files', 'pages', 'mirror'],
    varies: 'by-domain',
    refuses(need) {
      if (isMet(need)) return undefined
      const lines = (blocksFor([need]) ?? [])
        .slice(0, 3)
        .map(
          ({ source, instructions }) => `${quote(source)} and below it "  X-Robots-Tag: ${headerValue(instructions)}"`,
        )
      return {
        reason,
        fix: fix ?? `On Netlify or Cloudflare, add to public/_headers the line ${lines.join(', then ')}`,
      }
    },
  }
}

import type { Diagnostic } from '../diagnostics/diagnostic.js'
import { quote } from '../diagnostics/text.js'
import { importText } from '../import/import.js'
import { literal } from '../import/print.js'
import { lint } from '../lint/lint.js'
import { parse } from '../protocol/parse.js'
import type { Owner } from './owners.js'
import type { Task } from './step.js'

export const CONFIG = 'robots.config.ts'

const LIVE_FILE = 'https://<your site>/robots.txt'

const STARTER = `import { defineConfig } from 'robotsmith'

// This describes production, and as it stands allows everything. Previews get "Disallow: /" automatically.
export default defineConfig({
  // site: 'https://shop.example',
  // disallow: ['/admin/'],
  // block: '@ai-training',
  // sitemap: '/sitemap.xml',
})
`

/** What a URL comes to when the variable that holds the site's address is set only on the platform. */
const LOCAL_URL_LINE = /^(sitemap|host): (https?:\/\/)?(undefined|null|localhost|127\.0\.0\.1)([:/].*)?$/gim

export interface FirstConfig {
  /** There is none where it would shut out search. */
  source?: string
  from?: Owner
  diagnostics: Diagnostic[]
  tasks: Task[]
}

/** The config to start with: that of the first owner which could be read, or else one that allows everything. */
export function firstConfig(owners: Owner[]): FirstConfig {
  const from = owners.find(({ text }) => text !== undefined)
  if (from?.text === undefined) return { source: STARTER, diagnostics: [], tasks: [] }
  if (!parse(from.text).match('Googlebot', '/').allowed) return { from, diagnostics: [], tasks: [closedTask(from)] }

  const local = from.isCode ? (from.text.match(LOCAL_URL_LINE) ?? []) : []
  const { source, diagnostics } = importText(local.length > 0 ? from.text.replace(LOCAL_URL_LINE, '') : from.text)
  const damaged = from.text.includes('\ufffd') ? lint(from.text).filter(({ code }) => code === 'not-utf8') : []
  const tasks = local
    .filter((line) => /^sitemap/i.test(line))
    .map((line) => ({
      text: `Add your sitemap's public URL to ${CONFIG}, under "sitemap". ${from.name} gave ${quote(line)} on this machine, which was left out.`,
    }))
  return { source, from, diagnostics: [...damaged, ...diagnostics], tasks }
}

export interface EnvironmentSettings {
  requireEnvironment: boolean
  productionBranch?: string
}

/** Puts the keys that choose the environment at the top of the config. */
export function withSettings(
  first: FirstConfig,
  { requireEnvironment, productionBranch }: EnvironmentSettings,
): FirstConfig {
  const lines = [
    ...(requireEnvironment
      ? [
          '// This site has a staging copy, so a build stops unless it is told which it is, as by ROBOTS_ENV.',
          'requireEnvironment: true,',
        ]
      : []),
    ...(productionBranch ? [`productionBranch: ${literal(productionBranch)},`] : []),
  ]
  if (lines.length === 0) return first
  // A short config is on one line.
  const source = first.source
    ?.replace(
      /^(export default defineConfig\(\{)(?: (.*) )?\}\)$/m,
      (_, start, keys) => `${start}\n${keys ? `  ${keys},\n` : ''}})`,
    )
    .replace(/^export default defineConfig\(\{/m, (start) => [start, ...lines].join('\n  '))
  return { ...first, source }
}

function closedTask({ name, isCode }: Owner): Task {
  const problem = `${name} keeps Google from the home page${isCode ? ', even when it is run as production' : ''}. As production's config, that would take the site out of search.`
  const fix = isCode
    ? 'If it depends on a variable, set that as production has it and run init again.'
    : 'If it is meant for previews only, take that rule out and run init again.'
  return {
    text: `${problem} ${fix} Or import the file that production serves, and then finish the set-up.`,
    lines: [`npx robotsmith import ${LIVE_FILE} --out ${CONFIG}`, 'npx robotsmith init --yes'],
  }
}

/** What is left to do about an owner. `from` is the one that was just imported. */
export function retireTask(owner: Owner, config: string, from: Owner | undefined): Task {
  const { name, retire, text, isCode, failure } = owner
  if (owner === from) {
    const once = isCode ? ' It was run once, as production: compare the config with it if its rules vary.' : ''
    return { text: `${retire}: the build makes /robots.txt from now on.${once}` }
  }
  // Any other name would need quoting, which differs between shells.
  const isPlainFile = text !== undefined && !isCode && /^[\w./\\-]+$/.test(name)
  const why = failure ? `, because it could not be read (${failure})` : ''
  return {
    text: `${retire}, once its rules are in ${config}. They were not imported now${why}. This shows what differs.`,
    lines: [`npx robotsmith diff ${isPlainFile ? name : LIVE_FILE}`],
  }
}

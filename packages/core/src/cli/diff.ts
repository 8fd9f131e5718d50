import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { RobotsError } from '../diagnostics/error.js'
import { printable, quote } from '../diagnostics/text.js'
import { isSame } from '../diff/describe.js'
import { diff } from '../diff/diff.js'
import { diffDomains } from '../diff/domains.js'
import { diffIndexing } from '../diff/indexing.js'
import { PRODUCTION } from '../environment/decision.js'
import type { Generated } from '../generate/generate.js'
import { isFile } from '../load/files.js'
import { configFilesIn } from '../load/find-config.js'
import { atGitRef } from '../load/git-checkout.js'
import { webUrl } from '../protocol/encoding.js'
import { type Command, type Options, UsageError } from './command.js'
import { fromConfig, withoutFrameworkSitemaps } from './config-file.js'
import { type Changes, markdownReport, plainReport } from './diff-report.js'
import { readInput } from './input.js'
import { print, printJson, tell } from './terminal.js'

/** A config, or the text of a robots.txt. */
type Side = Generated | string

const textOf = (side: Side): string => (typeof side === 'string' ? side : side.file.text)

const isConfigFile = (given: string): boolean => !webUrl(given.trim()) && /\.([cm]?[jt]s|json)$/i.test(given)

export const command: Command = {
  takes: '[BEFORE] [AFTER]',
  arity: [0, 2],
  about: 'Show what changes for whom. Each side is a robots.txt, a URL or a config, and AFTER defaults to your config.',
  options: ['base', 'env', 'config', 'markdown', 'json'],
  example: '--base main',
  async run(args, given) {
    refuseIdleOptions(args, given)
    // This runs in pull requests, where the detected environment would be a closed preview.
    const options = { env: process.env.ROBOTS_ENV?.trim() || PRODUCTION, ...given }
    const read = async (name: string | undefined): Promise<Side> =>
      name === undefined || isConfigFile(name)
        ? fromConfig({ ...options, config: name ?? options.config })
        : (await readInput(name)).text
    const before = options.base ? await configAt(options.base, options) : await read(args[0])
    const after = await read(args[1])
    const changes = compare(before, after)
    // A plain file that someone names says nothing of indexing. One from before the config stands for no rules.
    if (options.base && typeof before === 'string' && typeof after !== 'string')
      changes.indexing = diffIndexing([], after.file.environment.indexing)

    const config = [after, before].find((side) => typeof side !== 'string')
    const texts = { before: textOf(before), after: textOf(after) }
    if (options.json) printJson(changes)
    else print(options.markdown ? markdownReport(changes, texts, config?.decision.name) : plainReport(changes, texts))
    return isSame(changes) && changes.indexing.length + changes.domains.length === 0 ? 0 : 1
  },
}

function refuseIdleOptions(args: string[], { base, env, config, json, markdown }: Options): void {
  if (json && markdown) throw new UsageError('Give --json or --markdown, not both.')
  if (base && args.length > 0)
    throw new UsageError('--base compares your config with its earlier self, so it takes no files.')
  if (!base && args.length === 0)
    throw new UsageError('Say what to compare the config with: a file, a URL, or a git ref as in --base main.')
  if (args.length === 2 && (config || (env && !args.some(isConfigFile))))
    throw new UsageError(`With these two files, --${config ? 'config' : 'env'} would do nothing.`)
}

function compare(before: Side, after: Side): Changes {
  const changes: Changes = { ...diff(textOf(before), textOf(after)), indexing: [], domains: [] }
  if (typeof before === 'string')
    return typeof after === 'string' ? changes : { ...changes, ...withoutFrameworkSitemaps(changes, after, 'removed') }
  if (typeof after === 'string') return { ...changes, ...withoutFrameworkSitemaps(changes, before, 'added') }
  return {
    ...changes,
    directives: [...changes.directives, ...diff(unresolvedSitemaps(before), unresolvedSitemaps(after)).directives],
    indexing: diffIndexing(before.file.environment.indexing, after.file.environment.indexing),
    domains: diffDomains(before.config.domains, after.config.domains),
  }
}

/** Where only the framework knows the site's URL, the file lacks them, but a change to them counts. */
const unresolvedSitemaps = ({ file }: Generated): string =>
  file.sitemapProblems.length > 0
    ? (file.environment.sitemaps ?? [])
        .filter(({ value }) => !webUrl(value))
        .map(({ value }) => `Sitemap: ${value}\n`)
        .join('')
    : ''

function configAt(ref: string, options: Options): Promise<Side> {
  const path = options.config && resolve(options.config)
  return atGitRef(ref, async (inCopy) => {
    const config = path && inCopy(path)
    if (config ? !isFile(config) : configFilesIn('.').length === 0) return fileBeforeConfig(ref)
    return fromConfig({ ...options, config }).catch((error) => {
      if (!(error instanceof RobotsError)) throw error
      tell(printable(`These mistakes are in the config at ${quote(ref)}:`))
      throw error
    })
  })
}

/** For the pull request that adds the config. */
function fileBeforeConfig(ref: string): string {
  const file = ['public/robots.txt', 'static/robots.txt'].find(isFile)
  tell(printable(`There is no config at ${quote(ref)}, so this compares with ${file ?? 'having no robots.txt'}.`))
  return file ? readFileSync(file, 'utf8') : ''
}

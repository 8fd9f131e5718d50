import { quote, RobotsError } from '@robotsmith/core/diagnostics'
import { diff, diffDomains, diffIndexing, isSame } from '@robotsmith/core/diff'
import { PRODUCTION } from '@robotsmith/core/environment'
import type { Generated } from '@robotsmith/core/generate'
import { webUrl } from '@robotsmith/core/protocol'
import { type Command, type ExitCode, type Options, UsageError } from '../command.js'
import { readBase } from '../diff/base.js'
import { type Changes, code, markdownReport, plainReport } from '../diff/report.js'
import { readInput } from '../input.js'
import { generateFromProject, withoutFrameworkSitemaps } from '../project/config-file.js'
import { print, printDiagnostics, printJson } from '../terminal.js'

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
    // Exit code 1 means that the two differ, which CI may let pass. A config that ends the process must not give it.
    const failEarlyExit = (): void => {
      process.exitCode = 2
    }
    process.on('exit', failEarlyExit)
    try {
      // This runs in pull requests, where the detected environment would be a closed preview.
      return await compareAndPrint(args, { env: process.env.ROBOTS_ENV?.trim() || PRODUCTION, ...given })
    } catch (error) {
      if (!(error instanceof RobotsError)) throw error
      printDiagnostics(error.diagnostics, error.file, process.stderr)
      return 2
    } finally {
      process.off('exit', failEarlyExit)
    }
  },
}

async function compareAndPrint(args: string[], options: Options): Promise<ExitCode> {
  const read = async (name: string | undefined): Promise<Side> =>
    name === undefined || isConfigFile(name)
      ? generateFromProject({ ...options, config: name ?? options.config })
      : (await readInput(name)).text
  const base = options.base ? await readBase(options.base, options, options.markdown ? code : quote) : undefined
  const before = base ? base.side : await read(args[0])
  const after = await read(args[1])
  const changes = compare(before, after, base?.notes)
  // A plain file that someone names says nothing of indexing. One from before the config stands for no rules.
  if (base && typeof before === 'string' && typeof after !== 'string')
    changes.indexing = diffIndexing([], after.file.environment.indexing)

  const config = [after, before].find((side) => typeof side !== 'string')
  const texts = { before: textOf(before), after: textOf(after) }
  if (options.json) printJson(changes)
  else print(options.markdown ? markdownReport(changes, texts, config?.decision.name) : plainReport(changes, texts))
  return isSame(changes) && changes.indexing.length + changes.domains.length === 0 ? 0 : 1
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

function compare(before: Side, after: Side, notes: string[] = []): Changes {
  const changes: Changes = { ...diff(textOf(before), textOf(after)), indexing: [], domains: [], notes }
  if (typeof before === 'string')
    return typeof after === 'string' ? changes : withoutFrameworkSitemaps(changes, after, 'removed')
  if (typeof after === 'string') return withoutFrameworkSitemaps(changes, before, 'added')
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

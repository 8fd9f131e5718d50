import {
  type Diagnostic,
  distinct,
  isError,
  listSome,
  mistake,
  printable,
  quote,
  RobotsError,
} from '@robotsmith/core/diagnostics'
import { type Change, describeDiff, diff, isSame } from '@robotsmith/core/diff'
import { PRODUCTION } from '@robotsmith/core/environment'
import { checkedFile, type Generated } from '@robotsmith/core/generate'
import { applyLintSettings, intendedByConfig, lintWith, whyUnreadable } from '@robotsmith/core/lint'
import { harmlessManagedText, whyServedDiffers } from '@robotsmith/kit/checks/rules/cdn-hints'
import { checkHttp } from '@robotsmith/kit/checks/rules/http'
import { checkIgnoredBlocks } from '@robotsmith/kit/checks/rules/ignored-blocks'
import { checkServer } from '@robotsmith/kit/checks/sources/spot-check'
import { type RobotsInput, readFileOrUrl } from '@robotsmith/kit/input/read-input'
import { type Command, exitCodeOf, type Options } from '../command.js'
import { generateFromProject, mayGetSiteElsewhere, withoutFrameworkSitemaps } from '../project/config-file.js'
import { printDiagnostics, printJson, summary, tell } from '../terminal.js'

interface Checked {
  name: string | undefined
  diagnostics: Diagnostic[]
}

const MOST_SECTIONS = 2

export const command: Command = {
  takes: '[FILE|URL]',
  arity: [0, 1],
  about: 'Lint the config, a file or a live site. With --env, also compare it with the config.',
  options: ['env', 'config', 'strict', 'json'],
  example: 'https://shop.example --env production',
  async run([given], options) {
    const { name, diagnostics } =
      given === undefined ? await checkConfig(options) : await checkSource(await readFileOrUrl(given), options)
    if (options.json) printJson(diagnostics)
    else printDiagnostics(diagnostics, name, process.stdout)
    tell(summary(diagnostics))
    return diagnostics.some(({ code }) => code === 'file-encoding') ? 2 : exitCodeOf(diagnostics, options)
  },
}

async function checkConfig(options: Options): Promise<Checked> {
  const isLenient = mayGetSiteElsewhere()
  try {
    const { name, config, facts, file, diagnostics } = await generateFromProject(
      { env: PRODUCTION, ...options },
      { isLenient, refusesShutOut: true },
    )
    const others = options.env
      ? []
      : [...config.environments.values()].filter((each) => each.isDeclared && each !== file.environment)
    const notes = applyLintSettings(checkIgnoredBlocks(file.text, file.environment), file.environment.lint)
    return {
      name,
      diagnostics: distinct([
        ...others.flatMap((each) => checkedFile(each, facts, true).diagnostics),
        ...diagnostics,
        ...notes,
      ]),
    }
  } catch (error) {
    if (
      !(error instanceof RobotsError) ||
      error.diagnostics.some(({ code }) => /^config-(missing|ambiguous)/.test(code))
    )
      throw error
    return { name: error.file, diagnostics: error.diagnostics }
  }
}

async function checkSource(source: RobotsInput, options: Options): Promise<Checked> {
  const { name, text, http } = source
  const served = http ? checkHttp(http) : []
  const unreadable = whyUnreadable(text)
  if (served.some(isError) || unreadable) return { name, diagnostics: unreadable ? [unreadable] : served }

  const made = options.env || options.config ? await generateFromProject(options) : undefined
  const environment = made?.file.environment
  // A file at any other path is not the one that crawlers apply to that site.
  const isSite = http && new URL(name).pathname === '/robots.txt'
  const ofSite = isSite ? await checkServer(source, environment, Boolean(options.env)) : []
  const differing = made && options.env ? differences(source, made) : []
  const expected = options.env && !differing.some(isError) ? intendedByConfig(environment?.access === 'public') : []
  const found = [
    ...served,
    ...lintWith(text, environment?.lint ?? {}),
    ...checkIgnoredBlocks(text, environment),
    ...ofSite,
  ].filter(({ code }) => !expected.includes(code))
  return { name, diagnostics: [...applyLintSettings(found, environment?.lint), ...differing] }
}

function differences(served: RobotsInput, made: Generated): Diagnostic[] {
  const { text: wanted, environment } = made.file
  const changes = withoutFrameworkSitemaps(diff(wanted, served.text), made, 'added')
  if (isSame(changes)) return []
  // Crawlers differ on whether Cloudflare's "Allow: /" opens a closed file.
  const note = environment.access === 'public' && harmlessManagedText(served, wanted, changes)
  if (note) return applyLintSettings([note], environment.lint)
  const describe = ({ verb, text, note, isWholeSite }: Change): string =>
    `${verb} ${isWholeSite ? text : quote(text)}${note ? ` (${printable(note)})` : ''}`
  const sentences = describeDiff(changes, { before: wanted, after: served.text })
    .slice(0, MOST_SECTIONS)
    .map(({ userAgents, changes: all }) => `${listSome(userAgents, 2) || 'The file'}: ${listSome(all.map(describe))}.`)
  const message = `This is not what the config gives for ${quote(made.decision.name)}. ${sentences.join(' ') || 'They are too intricate to compare.'}`
  const cause = whyServedDiffers(served, wanted) ?? 'Check which environment this deployment was built for.'
  return [mistake('site-differs', message, `${cause} "robotsmith diff" lists every difference.`)]
}

import { type Diagnostic, quote } from '@robotsmith/core/diagnostics'
import { lint } from '@robotsmith/core/lint'
import { parse } from '@robotsmith/core/protocol'
import { importText } from '../import/import.js'
import { stringLiteral } from '../import/print.js'
import type { OldSource } from './owners.js'
import { STARTER, withSettings } from './starter.js'
import type { Task } from './step.js'

export const CONFIG = 'robots.config.ts'

const LIVE_FILE = 'https://<your site>/robots.txt'

/** What a URL comes to when the variable that holds the site's address is set only on the platform. */
const PLACEHOLDER_HOSTS =
  /undefined|null|localhost|127\.0\.0\.1|0\.0\.0\.0|([\w-]+\.)*(example\.(com|org|net)|(your|my)-?(domain|(web)?site|app)\.\w+)/
const PLACEHOLDER_SITEMAP = new RegExp(`^[ \\t]*sitemap: *(https?://)?(${PLACEHOLDER_HOSTS.source})([:/].*)?$`, 'gim')

const isClosed = (text: string): boolean => !parse(text).match('Googlebot', '/').allowed

export interface FirstConfig {
  /** There is none where init has to stop. The tasks say why. */
  source?: string
  diagnostics?: Diagnostic[]
  tasks: Task[]
}

/** The config to start with: the rules of what makes the file today, or else one that allows everything. */
export function firstConfig(from: OldSource | undefined): FirstConfig {
  if (from?.text === undefined) return { source: STARTER, tasks: [] }
  if (isClosed(from.text)) return { tasks: [closedTask(from)] }
  const { source, diagnostics } = importText(from.text.replace(PLACEHOLDER_SITEMAP, ''))
  const tasks = (from.text.match(PLACEHOLDER_SITEMAP) ?? []).map((line) => ({
    text: `Add your sitemap's public URL to ${CONFIG}, under "sitemap". ${from.name} gave ${quote(line.trim())}${from.isCode ? ' on this machine' : ''}, which was left out.`,
  }))
  if (!from.isCode) {
    const damaged = lint(from.text).filter(({ code }) => code === 'not-utf8')
    return { source, diagnostics: [...damaged, ...diagnostics], tasks }
  }

  // The first sitemap is at the site's own address, unless it was left out.
  const [first = ''] = from.text.match(/^sitemap: .*/im) ?? []
  const site = first.match(PLACEHOLDER_SITEMAP) ? undefined : /https?:\/\/[^/\s]+/.exec(first)?.[0]
  // The lines of a file that code made are nowhere to be looked up.
  return {
    source: withSettings(source, site ? [`site: ${stringLiteral(site)},`] : []),
    diagnostics: diagnostics.map((found) => ({ ...found, line: undefined })),
    tasks,
  }
}

function closedTask({ name, isCode }: OldSource): Task {
  const problem = `${name} keeps Google from the home page${isCode ? ', even when it is run as production' : ''}. As production's config, that would take the site out of search.`
  const fix = isCode
    ? 'If it depends on a variable, set that as production has it and run init again.'
    : 'If it is meant for previews only, take that rule out and run init again.'
  return {
    text: `${problem} ${fix} Or import the file that production serves, and then finish the set-up.`,
    lines: [`npx robotsmith import ${LIVE_FILE} --out ${CONFIG}`, 'npx robotsmith init --yes'],
  }
}

/** What is left to do about an owner. `from` is the one that was just imported, and `isStarter` means that none ever was. */
export function retireTask(owner: OldSource, config: string, from: OldSource | undefined, isStarter: boolean): Task {
  const { name, retire, text, isCode, failure } = owner
  const once = isCode
    ? ' init ran that file once, as production, so check any rule or address that it took from a variable.'
    : ''
  if (owner === from) return { text: `${retire}: the build makes /robots.txt from now on.${once}` }
  if (text && isClosed(text))
    return {
      text: `${retire}. It blocks the whole site, so don't copy its rules. If it is for a staging site, build that with ROBOTS_ENV=staging.`,
    }
  // Any other name would need quoting, which differs between shells.
  const file = text !== undefined && !isCode && /^[\w./\\-]+$/.test(name) ? name : LIVE_FILE
  const why = failure ? `, because it could not be read (${failure})` : ''
  const retry = failure && isCode && isStarter ? ' If it needs a variable, set that and run init again.' : ''
  const start = `${retire}, once its rules are in ${config}. They have not been imported${why}.${retry}`
  return isStarter
    ? {
        text: `${start} Run this before you edit the config, to import them.`,
        lines: [`npx robotsmith import ${file} --out ${config}`],
      }
    : { text: `${start} This shows what differs.`, lines: [`npx robotsmith diff ${file}`] }
}

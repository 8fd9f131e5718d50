import { existsSync, realpathSync, statSync } from 'node:fs'
import { extname, join, resolve } from 'node:path'
import type { Output, Site } from '../deliver/adapter.js'
import { type Build, startBuild } from '../deliver/static/start.js'
import { writeFile } from '../deliver/write-file.js'
import { quote } from '../diagnostics/text.js'
import { asInBuild, type BuildVariables } from '../load/as-in-build.js'
import { isFile } from '../load/files.js'
import { type Command, type Options, UsageError } from './command.js'
import { paint, printJson, tell } from './terminal.js'

const NO_PAGES = {
  reason: 'this command was asked to write only robots.txt',
  fix: "Give --out the built site's folder, as in --out dist/, so that its pages are marked too",
}

export const command: Command = {
  takes: '',
  arity: [0, 0],
  about: "Print this environment's robots.txt, write it, or add it to a built site's folder and mark the pages.",
  options: ['env', 'out', 'config', 'strict', 'json'],
  example: '--out dist/',
  async run(_, options) {
    const folder = folderIn(options)
    const build = await asInBuild(options.config, (variables) => {
      const site = siteOf(options, folder, variables)
      return startBuild({ site, serves: 'file', mayBuildInPlace: true, isStrict: options.strict })
    })
    const result = build.finish(
      folder ? { kind: 'folder', folder, otherUrls: 'missing', history: 'source' } : textOutput(build, options),
    )
    if (options.json) printJson(result)
    return 0
  },
}

function folderIn({ out }: Options): string | undefined {
  if (out && existsSync(out) && statSync(out).isDirectory()) return resolve(out)
  const isMeantAsFolder = out && (/[/\\]$/.test(out) || (!extname(out) && !existsSync(out)))
  if (!isMeantAsFolder) return undefined
  throw new UsageError(`There is no folder ${quote(out)}. Build the site first, then give the folder that it is in.`)
}

function siteOf(
  { config, env: environment }: Options,
  folder: string | undefined,
  { env, source }: BuildVariables,
): Site {
  const root = process.cwd()
  const warn = (text: string): void => tell(`${paint('yellow', 'warning', process.stderr)} ${text}`)
  return {
    root,
    options: { config, environment },
    isBaseInUrl: folder !== undefined,
    env,
    dotenv: source,
    owners: () => [],
    staticFolders: folder ? [join(root, 'public'), join(root, 'static')] : [],
    log: { info: tell, warn },
  }
}

function textOutput({ text, configFile }: Build, { out, json }: Options): Output {
  if (out && mayBeSource(out, configFile))
    throw new UsageError(`--out would replace ${quote(out)} with a robots.txt. Give it a path such as dist/robots.txt.`)
  const write = (): void => {
    if (out) writeFile(resolve(out), text)
    else if (!json) process.stdout.write(text)
  }
  return { kind: 'text', where: out ?? 'stdout', refusal: NO_PAGES, write }
}

/** The config, or a file that it could import. */
function mayBeSource(out: string, config: string | undefined): boolean {
  const target = isFile(out) ? realpathSync(out) : out
  return /\.([cm]?[jt]sx?|json)$/i.test(target) || (config !== undefined && target === realpathSync(config))
}

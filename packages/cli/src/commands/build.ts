import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { basename, extname, join, resolve } from 'node:path'
import { quote } from '@robotsmith/core/diagnostics'
import type { GenerateResult } from '@robotsmith/core/generate'
import { isFromAccess } from '@robotsmith/kit/channels/planner'
import { isAppFolder } from '@robotsmith/kit/files/content'
import { isFile } from '@robotsmith/kit/files/paths'
import { unsigned } from '@robotsmith/kit/files/robots-file'
import { readJson } from '@robotsmith/kit/files/settings'
import { writeFile } from '@robotsmith/kit/files/write'
import { type StaticBuild, startStaticBuild } from '@robotsmith/kit/static/start'
import { type Command, type Options, UsageError } from '../command.js'
import { factsFromAdapter } from '../project/adapter-facts.js'
import { asInBuild } from '../project/as-in-build.js'
import { paint, printJson, tell } from '../terminal.js'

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
    const path = folderIn(options)
    if (path) refuseNitroFolder(path)
    const root = process.cwd()
    const build = await asInBuild(options.config, ({ env, source }) =>
      startStaticBuild({
        root,
        options: { config: options.config, environment: options.env },
        ...(path ? factsFromAdapter(path) : { base: '/' }),
        env,
        dotenv: source,
        staticFolders: path ? [join(root, 'public'), join(root, 'static')] : [],
        log: { info: tell, warn: (text) => tell(`${paint('yellow', 'warning', process.stderr)} ${text}`) },
        isStrict: options.strict,
      }),
    )
    const result = path
      ? build.finish({ path, fallback: isAppFolder(path) ? 'index.html' : undefined })
      : finishText(build, options)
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

/** Nitro's own server knows each file and its size from the build, so it would send a marked page cut short. */
function refuseNitroFolder(folder: string): void {
  const record = join(folder, '../nitro.json')
  if (isFile(record) && /^(node|bun|deno)/.test(readJson<{ preset?: string }>(record).preset ?? ''))
    throw new UsageError(
      "Nitro's server sends this folder's files only as they were built, so nothing can be added now. Use robotsmith's Nuxt module or its Vite plugin.",
    )
}

function finishText(build: StaticBuild, { out, json }: Options): GenerateResult {
  if (out && isOtherFile(out))
    throw new UsageError(`--out would replace ${quote(out)} with a robots.txt. Give it a path such as dist/robots.txt.`)
  build.refuseRules(NO_PAGES, build.rules.filter(isFromAccess))
  if (build.rules.length > 0) tell(`The indexing rules are not in robots.txt. ${NO_PAGES.fix}.`)
  if (out) writeFile(resolve(out), build.text)
  else if (!json) process.stdout.write(unsigned(build.text))
  return build.finishText(out ?? 'stdout')
}

/** Whether a path is for a page or for code, or holds something other than a robots.txt. */
function isOtherFile(out: string): boolean {
  const target = isFile(out) ? realpathSync(out) : out
  if (/\.([cm]?[jt]sx?|json|x?html?|md)$/i.test(target)) return true
  return (
    isFile(target) && !/^robots.*\.txt$/i.test(basename(target)) && !/^$|^\W*user-agent:/i.test(withoutComments(target))
  )
}

const withoutComments = (file: string): string =>
  readFileSync(file, 'utf8')
    .replace(/^(#|License:).*/gm, '')
    .trim()

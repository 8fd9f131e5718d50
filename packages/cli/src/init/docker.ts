// A Docker build sees none of CI's variables, and only the files that are copied into it.
import { readFileSync } from 'node:fs'
import { posix, resolve, sep } from 'node:path'
import { listSome } from '@robotsmith/core/diagnostics'
import { covers } from '@robotsmith/core/protocol'
import { displayPath } from '@robotsmith/kit/files/paths'
import { filesInRepository, mentions } from './repository.js'
import type { Task } from './step.js'

const DOCKERFILE = /(^|[._-])(Docker|Container)file(?!.*\.(dockerignore|md)$)([._-]|$)/i
const RUNS_JAVASCRIPT = /\b(node|npm|npx|pnpm|yarn|bun|deno)\b/
const MOST_NAMED = 6

const namesOf = (files: string[]): string => listSome(files.map(displayPath), MOST_NAMED)

/** What a Dockerfile copies from the project, as opposed to from an earlier stage. */
function copiedBy(file: string): string[] {
  const text = readFileSync(file, 'utf8').replace(/\\\s*\n/g, ' ')
  const lines = text.match(/(?<=^[ \t]*(COPY|ADD)\s).*/gim)?.filter((line) => !line.includes('--from')) ?? []
  const sourcesIn = (line: string): string[] => (line.match(/[^\s"',[\]]+/g) ?? []).slice(0, -1)
  return lines.flatMap(sourcesIn).filter((source) => !source.startsWith('--'))
}

/** The build's context is unknown, so a source counts if it has the config from any folder. */
function hasConfig(source: string, config: string): boolean {
  const pattern = posix.join('/', source).replace(/\/$/, '')
  const parts = resolve(config).split(sep)
  const paths = parts.map((_, start) => `/${parts.slice(start).join('/')}$`)
  return paths.some((path) => covers(`${pattern}$`, path) || covers(`${pattern}/`, path))
}

/** `config` is the config's name. */
export function dockerTasks(config: string, framework: string): Task[] {
  const files = filesInRepository(DOCKERFILE).filter(
    (file) => !file.includes('.devcontainer') && mentions(file, RUNS_JAVASCRIPT),
  )
  const withoutSetting = files.filter((file) => !mentions(file, /^[^#\n]*ROBOTS_ENV/m))
  const withoutConfig = files.filter((file) => {
    const sources = copiedBy(file)
    return sources.length > 0 && !sources.some((source) => hasConfig(source, config))
  })

  const tasks: Task[] = []
  if (withoutSetting.length > 0)
    tasks.push(
      {
        text: `A Docker build sees none of your CI's variables, so a staging image would be open to crawlers. Where the site is built in ${namesOf(withoutSetting)}, add this line just before that step. Pass --build-arg ROBOTS_ENV=staging for a staging image, and --build-arg ROBOTS_ENV=production for the live one.`,
        lines: ['ARG ROBOTS_ENV'],
      },
      { text: oneImageNote(framework) },
    )
  if (withoutConfig.length > 0)
    tasks.push({
      text: `Files are copied by name in ${namesOf(withoutConfig)}. Where that builds the site, COPY ${config} too, with any file that it imports.`,
    })
  return tasks
}

function oneImageNote(framework: string): string {
  const start = 'If one image runs as both staging and production,'
  const more = "docs/deployment.md in robotsmith's repository has the steps."
  if (!/^(next|nuxt|astro)$/.test(framework))
    return `${start} its server has to choose the file: set webServer for nginx, Caddy or Apache, or mount the middleware. ${more}`
  const address = framework === 'next' ? 'createRoute' : 'perRequest'
  return `${start} build it as staging, and start the live one with ROBOTS_ENV=production. If its address is also set at start, use ${address}. ${more}`
}

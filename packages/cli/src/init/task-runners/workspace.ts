// The packages around the site, and which of their scripts build it.
import { dirname, join, relative, sep } from 'node:path'
import { covers } from '@robotsmith/core/protocol'
import { isFile } from '@robotsmith/kit/files/paths'
import { readJson } from '@robotsmith/kit/files/settings'
import { commandsIn, type Scripts, withCallers } from '@robotsmith/kit/site/task-runners/scripts'
import { filesInRepository } from '../repository.js'

export const WHY = 'so that a cached preview is never published as production'

interface Manifest {
  name?: string
  scripts?: Scripts
  workspaces?: unknown
}

/** A package, and those of its scripts that build the site. */
export interface Builder {
  folder: string
  name?: string
  scripts: string[]
}

const BUILDS_SITE =
  /\b(next|astro|vite|vp|vitepress|nuxt|nuxi|react-router|vite-ssg|robotsmith|open-?next\S*|vercel|netlify)\s+(build|generate)\b/

/** Whether a list has a name. Its entries may have `*`, and one that starts with `!` excludes. */
export function listHas(list: string[], name: string): boolean {
  const matches = (prefix: string): boolean =>
    list.some((entry) => entry.startsWith(prefix) && covers(`/${entry.slice(prefix.length)}$`, `/${name}$`))
  return matches('') && !matches('!')
}

export const pathFrom = (folder: string, path: string): string => relative(folder, path).replaceAll(sep, '/')

/** A task runner's file in a folder above may belong to another project. */
export function isInWorkspace(file: string): boolean {
  const folder = dirname(file)
  const { workspaces } = manifestIn(folder)
  if (folder === process.cwd() || !Array.isArray(workspaces) || isFile('project.json')) return true
  const patterns = workspaces.map((pattern) => String(pattern).replace(/^\.\/|\/$/g, ''))
  return listHas(patterns, pathFrom(folder, '.'))
}

/** The site's own package. Its "build" counts whatever it runs, and even where only a task runner's plugin defines it. */
export const siteBuilder = (folder: string): Builder =>
  builderIn(folder, (script) => BUILDS_SITE.test(script), ['build'])

/** The other packages, with any scripts of theirs that build the site, as in `pnpm --filter web build`. */
export function wrappersOf(site: Builder): Builder[] {
  const others = filesInRepository(/^package\.json$/)
    .map(dirname)
    .filter((folder) => folder !== site.folder)
  return others.map((folder) =>
    builderIn(folder, (script) => {
      const words = commandsIn(script).flat()
      const values = words.map((word) => word.replace(/^-[\w-]+=/, ''))
      const namesSite = values.some((value) => value === site.name || join(folder, value) === site.folder)
      const builds = BUILDS_SITE.test(script) || words.some((word) => site.scripts.includes(word))
      // Where a script starts the task runner, the site's own task is the one that builds.
      return namesSite && builds && !/\b(turbo|nx)\s/.test(script)
    }),
  )
}

function builderIn(folder: string, buildsSite: (script: string) => boolean, known: string[] = []): Builder {
  const { name, scripts = {} } = manifestIn(folder)
  const building = Object.keys(scripts).filter((script) => buildsSite(String(scripts[script])))
  return { folder, name, scripts: withCallers(scripts, [...known, ...building]) }
}

/** A folder may have no package.json, or one that is a template or a broken fixture. */
function manifestIn(folder: string): Manifest {
  try {
    return readJson<Manifest | null>(join(folder, 'package.json')) ?? {}
  } catch {
    return {}
  }
}

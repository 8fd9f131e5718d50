// The packages around the site, and which of their scripts build it.
import { existsSync } from 'node:fs'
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
export function isInWorkspace(root: string, file: string): boolean {
  const workspace = dirname(file)
  for (let folder = root; folder !== workspace; folder = dirname(folder))
    if (existsSync(join(folder, '.git'))) return false
  const manifest = join(workspace, 'package.json')
  if (root === workspace || !isFile(manifest) || isFile(join(root, 'project.json'))) return true
  const { workspaces } = readJson<Manifest>(manifest)
  if (!Array.isArray(workspaces)) return true
  const patterns = workspaces.map((pattern) => String(pattern).replace(/^\.\/|\/$/g, ''))
  return listHas(patterns, pathFrom(workspace, root))
}

/** The site's own package. Its "build" counts whatever it runs, and even where only a task runner's plugin defines it. */
export function siteBuilder(folder: string): Builder {
  const manifest = join(folder, 'package.json')
  const { name, scripts = {} } = isFile(manifest) ? readJson<Manifest>(manifest) : {}
  const building = Object.keys(scripts).filter((script) => BUILDS_SITE.test(String(scripts[script])))
  return { folder, name, scripts: withCallers(scripts, ['build', ...building]) }
}

/** Other packages that build the site in a script of theirs, as in `pnpm --filter web build`. */
export function wrappersOf(site: Builder): Builder[] {
  const others = filesInRepository(/^package\.json$/).filter((manifest) => dirname(manifest) !== site.folder)
  return others.flatMap((manifest) => {
    const folder = dirname(manifest)
    const { name, scripts = {} } = readOrSkip(manifest)
    const namesSite = (word: string): boolean => {
      const value = word.replace(/^-[\w-]+=/, '')
      return value === site.name || join(folder, value) === site.folder
    }
    // Where a script starts the task runner, the site's own task is the one that builds.
    const buildsSite = (script: string): boolean =>
      commandsIn(script).flat().some(namesSite) &&
      !/\b(turbo|nx)\s/.test(script) &&
      (BUILDS_SITE.test(script) ||
        commandsIn(script)
          .flat()
          .some((word) => site.scripts.includes(word)))
    const building = Object.keys(scripts).filter((script) => buildsSite(String(scripts[script])))
    return building.length > 0 ? { folder, name, scripts: withCallers(scripts, building) } : []
  })
}

/** A repository may have a package.json that is a template or a broken fixture. */
function readOrSkip(manifest: string): Manifest {
  try {
    return readJson<Manifest | null>(manifest) ?? {}
  } catch {
    return {}
  }
}

// How a build tells the route what to serve. Next's config holds only the path of a JSON file, which is plain data that
// any other wrapper may copy. The build writes that file before Next compiles, and the route imports it.
import { createHash } from 'node:crypto'
import { rmSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Handover, Policy } from '@robotsmith/core/internal-runtime'
import { atExit, isWritable, modulesAbove, replaceFile } from '@robotsmith/kit'
import type { NextConfig } from 'next'
import { routerFor } from './route-file.js'
import { inDistDir, type Project } from './site.js'

export interface RouteHandover extends Handover {
  /** The file, where it is the same for every request. */
  text?: string
  policy?: Policy
}

/** Turbopack doesn't see files under `.next`. Each output folder has its own file, for builds that run at once. */
function handoverFile(project: Project): string {
  const id = createHash('sha256').update(inDistDir(project, '.')).digest('hex').slice(0, 8)
  // The name shows in the compiler's error where a wrapper has replaced all of our hooks.
  const name = `written-in-the-hooks-of-withRobots-${id}.json`
  const modules = modulesAbove(join(project.root, name))
  return modules && isWritable(modules) ? join(modules, '.cache/robotsmith', name) : join(project.root, `.${name}`)
}

export function handOver(project: Project, handover: RouteHandover): void {
  const file = handoverFile(project)
  replaceFile(file, JSON.stringify(handover))
  // No later build may find this one's rules.
  atExit(file, () => rmSync(file, { force: true }))
}

export function withHandover(project: Project): NextConfig {
  const { config } = project
  // The route's module is beside this one in the package.
  const path = relative(dirname(fileURLToPath(import.meta.url)), handoverFile(project)).replaceAll('\\', '/')
  const defineServer = { ...config.compiler?.defineServer, 'process.env.ROBOTSMITH_HANDOVER': path }
  // The Pages Router leaves a package out of its bundle unless it is listed.
  const bundled = routerFor(project) === 'pages' && {
    transpilePackages: [...(config.transpilePackages ?? []), 'robotsmith'],
  }
  return { ...config, ...bundled, compiler: { ...config.compiler, defineServer } }
}

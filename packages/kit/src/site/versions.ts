// Package managers only warn of a peer range, or ignore it, so each adapter checks its tool's version itself.

import { createRequire } from 'node:module'
import { join } from 'node:path'
import { errorOf, type RobotsError } from '@robotsmith/core/diagnostics'
import { findUp } from '../files/paths.js'
import { RUN_BEFORE_BUILD } from './command-hints.js'

/** The lowest version of each tool that the tests run. package.json and docs/frameworks.md have the same. */
export const LOWEST_VERSIONS = {
  next: '15.5.0',
  astro: '5.0.0',
  nuxt: '3.17.0',
  vite: '5.0.0',
  '@sveltejs/kit': '2.21.0',
  '@react-router/dev': '7.0.0',
  '@tanstack/react-start': '1.132.0',
  vitepress: '1.0.0',
  'vite-ssg': '0.23.5',
  webpack: '5.1.0',
  '@rspack/core': '0.7.0',
  rollup: '2.78.0',
  rolldown: '1.0.0',
  esbuild: '0.17.0',
}

export type Tool = keyof typeof LOWEST_VERSIONS

/** The version of a package, as the project in `root` has it installed. */
export function installedVersion(tool: Tool, root: string): string | undefined {
  // vite-ssg doesn't export its manifest, and Plug'n'Play has no node_modules.
  const [manifest = `${tool}/package.json`] = findUp(root, join('node_modules', tool, 'package.json'))
  try {
    return createRequire(join(root, 'package.json'))(manifest).version
  } catch {
    return undefined
  }
}

/** A prerelease counts as its version. `localeCompare` could do this, but takes long to start. */
const rankOf = (version: string): number =>
  version.split('.', 3).reduce((rank, part) => rank * 10_000 + Number.parseInt(part, 10), 0)

/** What to say of a version that is too old. One that is unknown passes. */
export function versionProblem(tool: Tool, version: string | undefined): string | undefined {
  const lowest = LOWEST_VERSIONS[tool]
  if (!version || !(rankOf(version) < rankOf(lowest))) return undefined
  return `robotsmith needs ${tool} ${lowest} or later, and this project has ${version}.`
}

export function refuseOldVersion(tool: Tool, version: string | undefined): void {
  const message = versionProblem(tool, version)
  if (!message) return
  const hint = `Upgrade ${tool}. Until then, remove the adapter, and ${RUN_BEFORE_BUILD}`
  throw errorOf('wrong-adapter', message, hint)
}

/** For a tool that we know, and that doesn't tell what its tested versions do. */
export function unreadableTool(tool: Tool): RobotsError {
  const message = `robotsmith can't read the settings of this project's ${tool}. It needs ${LOWEST_VERSIONS[tool]} or later.`
  const hint = `Upgrade ${tool} and robotsmith. Until then, remove the adapter, and ${RUN_BEFORE_BUILD}`
  return errorOf('wrong-adapter', message, hint)
}

import type { Diff, DirectiveChange } from '@robotsmith/core/diff'
import type { FullOptions, Generated } from '@robotsmith/core/generate'
import { entriesMatching } from '@robotsmith/kit/files/paths'
import { generateFrom, labelOf } from '@robotsmith/kit/load/generate-from'
import { type LoadedConfig, loadConfig } from '@robotsmith/kit/load/load-config'
import type { Options } from '../command.js'
import { asInBuild, type BuildVariables } from './as-in-build.js'

/** For commands that publish nothing. A framework may supply the site, so sitemaps only warn. */
export const generateToRead = (
  loaded: LoadedConfig,
  { env, dotenv, dotenvFiles }: BuildVariables,
  options: Partial<FullOptions>,
): Generated => generateFrom(loaded, { env, dotenv, dotenvFiles, isLenient: true, isReadOnly: true, ...options })

/** The robots.txt of the project's config. */
export function generateFromProject(
  { config, env: environment }: Options,
  more?: Partial<FullOptions>,
): Promise<Generated & { name?: string }> {
  return asInBuild(config, async (variables) => {
    const loaded = await loadConfig({ config, env: { ...variables.dotenv, ...variables.env } })
    return { ...generateToRead(loaded, variables, { environment, ...more }), name: labelOf(loaded) }
  })
}

const hasFile = (name: RegExp): boolean => entriesMatching('.', name).length > 0

/** Whether a framework's build may get the site's URL from somewhere that a command doesn't look. */
export const mayGetSiteElsewhere = (): boolean => hasFile(/^astro\.config\./)

/** Whether a framework's build may list sitemaps that the config doesn't. */
export const mayListSitemaps = (): boolean => hasFile(/^(astro|next)\.config\./)

/** Leaves out the sitemaps of a real file that only a framework's build could have listed or resolved. */
export function withoutFrameworkSitemaps<T extends Diff>(
  changes: T,
  { file }: Generated,
  inRealFile: DirectiveChange['change'],
): T {
  const isListedByFramework = !file.environment.sitemaps && mayListSitemaps()
  if (!isListedByFramework && file.sitemapProblems.length === 0) return changes
  const directives = changes.directives.filter(
    ({ change, text }) => change !== inRealFile || !text.startsWith('Sitemap:'),
  )
  return { ...changes, directives }
}

import type { Diff, DirectiveChange } from '../diff/diff.js'
import type { FullOptions, Generated } from '../generate/generate.js'
import { asInBuild } from '../load/as-in-build.js'
import { displayPath, entriesMatching } from '../load/files.js'
import { generateFrom } from '../load/generate-from.js'
import { loadConfig } from '../load/load-config.js'
import type { Options } from './command.js'

/** The config's file, for commands that only read it. A framework may supply the site, so sitemaps only warn. */
export function fromConfig(
  { config, env: environment }: Options,
  more?: Partial<FullOptions>,
): Promise<Generated & { name: string }> {
  return asInBuild(config, async ({ env, dotenv }) => {
    const loaded = await loadConfig({ config, env: { ...dotenv, ...env } })
    const generated = generateFrom(loaded, { environment, env, dotenv, isLenient: true, isReadOnly: true, ...more })
    return { ...generated, name: displayPath(loaded.file ?? '') }
  })
}

const hasFile = (name: RegExp): boolean => entriesMatching('.', name).length > 0

/** Whether a framework's build may get the site's URL from somewhere that a command doesn't look. */
export const mayGetSiteElsewhere = (): boolean => hasFile(/^astro\.config\./)

/** Leaves out the sitemaps of a real file that only a framework's build could have listed or resolved. */
export function withoutFrameworkSitemaps(
  changes: Diff,
  { file }: Generated,
  inRealFile: DirectiveChange['change'],
): Diff {
  const isListedByFramework = !file.environment.sitemaps && hasFile(/^(astro|next)\.config\./)
  if (!isListedByFramework && file.sitemapProblems.length === 0) return changes
  const directives = changes.directives.filter(
    ({ change, text }) => change !== inRealFile || !text.startsWith('Sitemap:'),
  )
  return { ...changes, directives }
}

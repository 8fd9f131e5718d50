import { generateFrom, warnOf } from '../build/build.js'
import { type Project, variablesOf } from '../build/project.js'
import type { Diagnostic } from '../diagnostics/diagnostic.js'
import { RobotsError } from '../diagnostics/error.js'
import { PRODUCTION } from '../environment/evidence.js'
import type { Generated } from '../generate/generate.js'
import { reloadConfig } from '../load/reload-config.js'
import type { Preview } from './inspector/page.js'

/** Gives a function that reads the config afresh, and prints what is wrong with it whenever that changes. */
export function previewer(project: Project, owners: () => Diagnostic[]): () => Promise<Preview> {
  let generated: Generated | undefined
  let printed = ''
  const printOnce = (news: string, print: () => void): void => {
    if (news !== printed) print()
    printed = news
  }
  return async () => {
    const { env, site, base, sitemaps } = project
    try {
      const loaded = await reloadConfig({ ...project, env: variablesOf(project) })
      const fresh = generateFrom(loaded, { environment: PRODUCTION, env, site, base, sitemaps, isLenient: true })
      const diagnostics = [...fresh.diagnostics, ...owners()]
      generated = { ...fresh, diagnostics }
      printOnce(JSON.stringify(diagnostics), () => warnOf({ project, loaded }, diagnostics))
      return { generated, errors: [] }
    } catch (error) {
      if (!(error instanceof RobotsError)) throw error
      printOnce(error.message, () => project.log.warn(error.message))
      return { generated, errors: error.diagnostics }
    }
  }
}

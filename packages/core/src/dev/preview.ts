import type { Site } from '../build/adapter.js'
import { ownersOf } from '../build/owners.js'
import { factsOf, inputsOf, logOf, warnOf } from '../build/site.js'
import { RobotsError } from '../diagnostics/error.js'
import { PRODUCTION } from '../environment/evidence.js'
import type { Generated } from '../generate/generate.js'
import { generateFrom } from '../load/generate-from.js'
import { reloadConfig } from '../load/reload-config.js'
import type { Preview } from './inspector/page.js'

/** Gives a function that reads the config afresh, and prints what is wrong with it whenever that changes. */
export function previewer(site: Site): () => Promise<Preview> {
  let generated: Generated | undefined
  let printed = ''
  const printOnce = (news: string, print: () => void): void => {
    if (news !== printed) print()
    printed = news
  }
  return async () => {
    try {
      const { load, env } = await inputsOf(site)
      const loaded = await reloadConfig(load)
      const facts = await factsOf(site, loaded)
      const fresh = generateFrom(loaded, { ...facts, environment: PRODUCTION, env, isLenient: true })
      const diagnostics = [...fresh.diagnostics, ...(await ownersOf(site))]
      generated = { ...fresh, diagnostics }
      printOnce(JSON.stringify(diagnostics), () => warnOf(site, loaded, diagnostics))
      return { generated, errors: [] }
    } catch (error) {
      if (!(error instanceof RobotsError)) throw error
      printOnce(error.message, () => logOf(site).warn(error.message))
      return { generated, errors: error.diagnostics }
    }
  }
}

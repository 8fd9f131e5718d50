import { ownersOf } from '../deliver/owners.js'
import type { Site } from '../deliver/site.js'
import { factsOf, inputsOf, logOf, warnOf } from '../deliver/site.js'
import type { Diagnostic } from '../diagnostics/diagnostic.js'
import { RobotsError } from '../diagnostics/error.js'
import { PRODUCTION } from '../environment/decision.js'
import type { Generated } from '../generate/generate.js'
import { generateFrom } from '../load/generate-from.js'
import type { LoadedConfig } from '../load/load-config.js'
import { recordReads } from '../load/record-reads.js'
import { reloadConfig } from '../load/reload-config.js'
import { Sources } from '../load/sources.js'

export interface Preview {
  /** From the last config that had no errors. */
  generated?: Generated
  /** The errors of the config as it is now. */
  errors: Diagnostic[]
  /** The same for two previews that show the same. */
  signature: string
}

type Load = Parameters<typeof reloadConfig>[0]

/**
 * Gives a function that makes the preview afresh, and adds what it read to `sources`.
 * It prints what is wrong with the config whenever that changes.
 */
export function previewer(site: Site): (sources: Sources) => Promise<Preview> {
  const loadConfig = configKeeper()
  let generated: Generated | undefined
  let printed = ''
  const printOnce = (news: string, print: () => void): void => {
    if (news !== printed) print()
    printed = news
  }
  const make = async (sources: Sources): Promise<Preview> => {
    try {
      const { load, env } = await inputsOf(site)
      const loaded = await loadConfig(load, sources)
      const facts = await factsOf(site, loaded)
      const fresh = generateFrom(loaded, { ...facts, environment: PRODUCTION, env, isLenient: true })
      const diagnostics = [...fresh.diagnostics, ...(await ownersOf(site))]
      generated = { ...fresh, diagnostics }
      printOnce(JSON.stringify(diagnostics), () => warnOf(site, loaded, diagnostics))
      return { generated, errors: [], signature: JSON.stringify([loaded.config, facts, diagnostics]) }
    } catch (error) {
      if (!(error instanceof RobotsError)) throw error
      printOnce(error.message, () => logOf(site).warn(error.message))
      return { generated, errors: error.diagnostics, signature: error.message }
    }
  }
  return (sources) => recordReads(sources.add, () => make(sources)).finally(() => sources.finish())
}

/** Running the config takes a thread, so a new page or a new file in `public/` doesn't run it again. */
function configKeeper(): (load: Load, all: Sources) => Promise<LoadedConfig> {
  let kept: { variables: string; sources: Sources; loaded: Promise<LoadedConfig> } | undefined
  return (load, all) => {
    const variables = JSON.stringify([load.env, process.env])
    if (kept?.variables !== variables || kept.sources.isStale()) {
      const sources = new Sources()
      kept = { variables, sources, loaded: runConfig(load, sources) }
    }
    const { loaded, sources } = kept
    return loaded.finally(() => all.include(sources))
  }
}

async function runConfig(load: Load, sources: Sources): Promise<LoadedConfig> {
  let loaded: LoadedConfig | undefined
  try {
    loaded = await recordReads(sources.add, () => reloadConfig(load, sources.add))
    return loaded
  } finally {
    // A function may give something else next time, and a failure may pass.
    if (!loaded || loaded.isFunction) sources.add('outside')
    sources.finish()
  }
}

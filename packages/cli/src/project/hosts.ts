import { remembering } from '@robotsmith/core/collections'
import { printable, quote } from '@robotsmith/core/diagnostics'
import { answersByHost, type HostAnswers } from '@robotsmith/kit/dev/answers'
import { type LoadedConfig, loadConfig } from '@robotsmith/kit/load/load-config'
import type { Options } from '../command.js'
import { tell } from '../terminal.js'
import { asInBuild } from './as-in-build.js'
import { generateToRead } from './config-file.js'

/** A file that was given has no environment. */
export type TestedHost = Pick<HostAnswers, 'reading' | 'answer'> & Partial<HostAnswers>

/** The config's site as each host has it. It tells which environment each gets, and why. */
export function answersOfConfig(
  { config, env: environment }: Options,
  hosts: (string | undefined)[],
): Promise<Map<string | undefined, TestedHost>> {
  return asInBuild(config, async (variables) => {
    const { env, dotenv, source } = variables
    const notes = new Set<string>()
    const answersOf = remembering((loaded: LoadedConfig) => {
      const generated = generateToRead(loaded, variables, { environment })
      if (source.framework === 'next' && generated.file.environment.indexing.length > 0)
        notes.add("Next's headers ignore letter case, so an indexing rule also covers its paths in other letter cases.")
      // Astro's config may have the site's URL, which a command can't see.
      const isPerHost = Boolean(loaded.isFunction || generated.config.domains) && source.framework !== 'astro'
      return answersByHost(generated, { env, isPerHost, named: environment?.trim() && generated.decision.name })
    })
    const sites = new Map<string | undefined, TestedHost>()
    let loaded: LoadedConfig | undefined
    for (const host of hosts) {
      if (!loaded || loaded.isFunction) loaded = await loadConfig({ config, env: { ...dotenv, ...env }, host })
      const site = answersOf(loaded)(host)
      const { name, source: reason, isByName } = site.decision
      sites.set(host, site)
      tell(printable(`Using the file for ${quote(name)}${host ? ` on ${host}` : ''} (${reason}).`))
      if (site.fault) tell(`A server would answer 503 for /robots.txt on ${printable(host ?? '')}. ${site.fault}`)
      // A command can't tell what the framework builds.
      if (isByName) notes.add("Only a server goes by a host's name. A static site has the file that was built for it.")
      if (host && loaded.isFunction)
        notes.add('The config was called for each host, as the middleware and perRequest do. A build gives it no host.')
    }
    for (const note of notes) tell(note)
    return sites
  })
}

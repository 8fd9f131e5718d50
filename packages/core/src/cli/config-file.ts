import type { FullOptions, Generated } from '../generate/generate.js'
import { generateFrom } from '../node/build.js'
import { displayPath } from '../node/find-config.js'
import { loadConfig } from '../node/load-config.js'
import type { Options } from './command.js'

/** The config's file, for commands that only read it. A framework may supply the site, so sitemaps only warn. */
export async function fromConfig(
  { config, env: environment }: Options,
  more?: Partial<FullOptions>,
): Promise<Generated & { name: string }> {
  const loaded = await loadConfig({ config })
  const generated = generateFrom(loaded, { environment, env: process.env, isLenient: true, ...more })
  return { ...generated, name: displayPath(loaded.file ?? '') }
}

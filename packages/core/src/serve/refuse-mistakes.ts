import type { ConfigInput } from '../config/types.js'
import { validate } from '../config/validate.js'
import { distinct } from '../diagnostics/diagnostic.js'
import { stopOnErrors } from '../diagnostics/error.js'
import { processEnv } from '../environment/platforms.js'
import { makeFile } from '../generate/file.js'
import { type GenerateOptions, siteFacts } from '../generate/generate.js'
import { checkServable } from '../generate/serving-checks.js'

/** Throws for a mistake in a config object. A server that started with it would drop its noindex and `enforce` unseen. */
export function refuseMistakes(input: ConfigInput, { site, base, env = processEnv() }: GenerateOptions): void {
  if (typeof input === 'function' || input instanceof Promise) return
  const facts = siteFacts({ site, base, env })
  const { config, diagnostics } = validate(input, site, facts.site)
  stopOnErrors(diagnostics)
  // A sitemap's address may come from a variable that is set only where the site is deployed, so it stops nothing here.
  const declared = [...config.environments.values()].filter(({ isDeclared }) => isDeclared)
  stopOnErrors(distinct(declared.flatMap((environment) => checkServable(makeFile(environment, facts), facts, true))))
}

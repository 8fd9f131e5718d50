import { tmpdir } from 'node:os'
import { delimiter } from 'node:path'
import { inject } from 'vitest'

/** Where to make a project that sees nothing of the repository's packages. */
export function outside({ needsNode24 = false, prefix = 'robotsmith-compat-' } = {}) {
  const inherited = process.env.PATH.split(delimiter).filter((folder) => !folder.includes('node_modules'))
  const PATH = ['node_modules/.bin', ...(needsNode24 ? [inject('node24')] : []), ...inherited].join(delimiter)
  const registry = Object.entries(process.env).filter(([name]) =>
    /^npm_config_(registry|cache|userconfig)$|proxy$|_CERTS$/i.test(name),
  )
  return { parent: tmpdir(), prefix, env: { ...Object.fromEntries(registry), PATH } }
}

export const install = (site, packages = '') =>
  site.succeed(`npm install --no-audit --no-fund "${inject('tarball')}" ${packages}`)

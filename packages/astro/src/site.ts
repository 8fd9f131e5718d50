import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { type Assets, assetsIn } from '@robotsmith/core/lint'
import type { Logger, ServerAdapterOptions, Site } from '@robotsmith/kit'
import type { AstroConfig, IntegrationResolvedRoute } from 'astro'

/** What Astro's hooks have told so far. */
export interface Project {
  options: ServerAdapterOptions
  env: Site['env']
  astro: AstroConfig
  mode: string
  log?: Logger
  /** Without ours. */
  routes: IntegrationResolvedRoute[]
}

export const DEFAULT_SITEMAP = 'sitemap-index.xml'

export function siteOf(project: Project): Site {
  const { astro, options, env, mode, log } = project
  const root = fileURLToPath(astro.root)
  const plugins = astro.integrations.map(({ name }) => name)
  const { envDir = '.' } = astro.vite
  const fix = 'Move its rules into your config, and remove it from integrations.'
  return {
    root,
    options,
    url: astro.site,
    base: astro.base,
    assets: assetsOf(astro),
    mode,
    env,
    dotenv: envDir === false ? undefined : { folder: resolve(root, envDir), mode, framework: 'astro' },
    // Without Astro's `site`, the integration makes no sitemap.
    sitemaps: () => (astro.site && plugins.includes('@astrojs/sitemap') ? [DEFAULT_SITEMAP] : []),
    owners: () => [
      ...project.routes
        .filter(({ pattern }) => pattern === '/robots.txt')
        .map(({ entrypoint }) => ({ route: entrypoint })),
      ...plugins
        .filter((name) => name === 'astro-robots-txt' || name === 'astro-robots')
        .map((tool) => ({ tool, fix })),
    ],
    staticFolders: [fileURLToPath(astro.publicDir)],
    plugins,
    log,
  }
}

function assetsOf({ base, build: { assets, assetsPrefix } }: AstroConfig): Assets[] {
  // The prefix may differ by a file's extension.
  const prefixes: Record<string, string | undefined> =
    typeof assetsPrefix === 'object' ? assetsPrefix : { fallback: assetsPrefix }
  return ['js', 'css'].flatMap((type) => assetsIn([prefixes[type] || prefixes.fallback || base, assets], [`x.${type}`]))
}

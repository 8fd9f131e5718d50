import { createRequire } from 'node:module'
import { resolve } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import type { AstroConfig } from 'astro'
import { type Diagnostic, type Project, secondOwner, staticOwners } from 'robotsmith/internal'

export const DEFAULT_SITEMAP = 'sitemap-index.xml'

const has = ({ integrations }: AstroConfig, name: string): boolean => integrations.some((each) => each.name === name)

export async function projectOf(
  astro: AstroConfig,
  given: Omit<Project, 'root'> & { root?: string; mode: string },
): Promise<Project> {
  const root = fileURLToPath(astro.root)
  const { loadEnv } = await astrosVite()
  const { envDir = '.' } = astro.vite
  return {
    ...given,
    root: resolve(root, given.root ?? '.'),
    site: astro.site,
    base: astro.base,
    // Without Astro's `site`, the integration makes no sitemap.
    sitemaps: astro.site && has(astro, '@astrojs/sitemap') ? [DEFAULT_SITEMAP] : [],
    dotenv: envDir === false ? {} : loadEnv(given.mode, resolve(root, envDir), ''),
  }
}

/** Vite is Astro's dependency, and under pnpm not the site's. */
function astrosVite(): Promise<typeof import('vite')> {
  const manifest = createRequire(createRequire(import.meta.url).resolve('astro/package.json')).resolve(
    'vite/package.json',
  )
  return import(new URL('dist/node/index.js', pathToFileURL(manifest)).href)
}

export function ownersIn(astro: AstroConfig): Diagnostic[] {
  const rivals = ['astro-robots-txt', 'astro-robots'].filter((name) => has(astro, name))
  return [
    ...staticOwners(fileURLToPath(astro.publicDir)),
    ...rivals.map((name) => secondOwner(name, 'Move its rules into your config, and remove it from integrations.')),
  ]
}

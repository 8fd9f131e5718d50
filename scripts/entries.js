/** What users can import, by the name of its file in dist. */
export const PUBLIC_ENTRIES = {
  index: 'packages/core/src/index.ts',
  node: 'packages/kit/src/node.ts',
  next: 'packages/next/src/index.ts',
  'next-route': 'packages/next/src/route.ts',
  astro: 'packages/astro/src/index.ts',
  nuxt: 'packages/nuxt/src/index.ts',
  ...Object.fromEntries(
    ['vite', 'webpack', 'rspack', 'rollup', 'rolldown', 'esbuild'].map((name) => [
      name,
      `packages/vite/src/${name}.ts`,
    ]),
  ),
}

/** Files that we hand to Node or to a framework by their paths. */
export const OTHER_ENTRIES = {
  cli: 'packages/cli/src/main.ts',
  'config-worker': 'packages/kit/src/load/config-worker.ts',
  'init-worker': 'packages/cli/src/init/init-worker.ts',
  'internal-runtime': 'packages/core/src/internal-runtime.ts',
  'astro-route': 'packages/astro/src/route.ts',
  'astro-middleware': 'packages/astro/src/middleware.ts',
  'nuxt-server-plugin': 'packages/nuxt/src/server-plugin.ts',
}

/** Bundled libraries that the kit must load without waiting. */
export const PARSERS = { toml: 'smol-toml' }

import { entriesMatching, isFile } from '@robotsmith/kit/files/paths'
import { dependenciesIn } from '@robotsmith/kit/files/settings'
import { installedVersion, LOWEST_VERSIONS, type Tool, versionProblem } from '@robotsmith/kit/site/versions'
import { addAdapter, addNuxtModule, callInList, type Wiring, wrapExport } from './add-adapter.js'
import { editStep } from './edit-step.js'
import type { Edit, Step } from './step.js'

export interface Framework {
  name: string
  /** The adapter that it uses, where that has another name. */
  adapter?: string
  /** What to add by hand. */
  lines: string[]
  wiring?: Wiring
  /** For a generator that has no adapter: the package or file that shows it is in use. */
  marker?: string
  /** Where its config may be, besides `<name>.config.*`. */
  alsoAt?: { folders: string[]; name: RegExp }
  /** The config for a project that has none. */
  fresh?: Edit
}

const NEXT_IMPORT = "import { withRobots } from 'robotsmith/next'"
const importOf = (name: string): string => `import robots from 'robotsmith/${name}'`
const bundler = (name: string): Framework => ({ name, lines: [importOf(name), 'plugins: [robots()],'] })
const buildLine = (folder: string): string => `robotsmith build --out ${folder}`
const generator = (name: string, marker: string, folder: string): Framework => ({
  name,
  marker,
  lines: [buildLine(folder)],
})

/** A framework whose config has a list of plugins at `key`. `helper` is the module that has its `defineConfig`. */
const withPlugins = (name: string, key: string, helper: string): Framework => ({
  name,
  lines: [importOf(name), `${key}: [robots()],`],
  wiring: callInList(key),
  fresh: {
    file: `${name}.config.mjs`,
    after: `import { defineConfig } from '${helper}'\n${importOf(name)}\n\nexport default defineConfig({\n  ${key}: [robots()],\n})\n`,
  },
})

/** Frameworks and generators bring bundlers with them, so those come after. */
const FRAMEWORKS: Framework[] = [
  {
    name: 'next',
    lines: [NEXT_IMPORT, 'export default withRobots(nextConfig)'],
    wiring: wrapExport,
    fresh: { file: 'next.config.mjs', after: `${NEXT_IMPORT}\n\nexport default withRobots({})\n` },
  },
  withPlugins('astro', 'integrations', 'astro/config'),
  {
    name: 'nuxt',
    lines: ["modules: ['robotsmith/nuxt'],"],
    wiring: addNuxtModule,
    alsoAt: { folders: ['.config'], name: /^nuxt(\.config)?\.[cm]?[jt]s$/ },
    fresh: {
      file: 'nuxt.config.ts',
      after: "export default defineNuxtConfig({\n  modules: ['robotsmith/nuxt'],\n})\n",
    },
  },
  {
    name: 'vitepress',
    adapter: 'vite',
    lines: [importOf('vite'), 'vite: { plugins: [robots()] },'],
    alsoAt: { folders: ['.vitepress', 'docs/.vitepress'], name: /^config\.[cm]?[jt]s$/ },
  },
  generator('docusaurus', '@docusaurus/core', 'build/'),
  generator('create-react-app', 'react-scripts', 'build/'),
  generator('eleventy', '@11ty/eleventy', '_site/'),
  generator('gatsby', 'gatsby', 'public/'),
  generator('hexo', 'hexo', 'public/'),
  generator('hugo', 'hugo.toml', 'public/'),
  generator('angular', '@angular/core', 'dist/<project>/browser/'),
  withPlugins('vite', 'plugins', 'vite'),
  ...['rspack', 'webpack', 'rolldown', 'rollup', 'esbuild'].map(bundler),
  generator('mkdocs', 'mkdocs.yml', 'site/'),
  generator('jekyll', '_config.yml', '_site/'),
]

export const linesOf = (framework: Framework | undefined): string[] => framework?.lines ?? [buildLine('dist/')]

export const dependencies = (): string[] => dependenciesIn('package.json')

export function configsOf(framework: Framework | undefined): string[] {
  if (!framework) return []
  const { name, alsoAt } = framework
  const elsewhere = alsoAt?.folders.flatMap((folder) => entriesMatching(folder, alsoAt.name)) ?? []
  return [...entriesMatching('.', new RegExp(`^${name}\\.config\\.[cm]?[jt]s$`)), ...elsewhere]
}

export function findFramework(): Framework | undefined {
  const packages = dependencies()
  const has = (name: string): boolean => packages.includes(name) || packages.includes(`@${name}/core`)
  // A Vite app may have docs in VitePress, and the app is the site.
  return FRAMEWORKS.filter(({ name }) => name !== 'vitepress' || !isFile('index.html')).find(
    (each) => configsOf(each).length > 0 || has(each.marker ?? each.name) || isFile(each.marker ?? ''),
  )
}

const ON_VITE = ['@sveltejs/kit', '@react-router/dev', '@tanstack/react-start', 'vite-ssg']

/** Why the adapter would stop the build, if the framework is too old. */
export function oldVersionOf({ name }: Framework): string | undefined {
  const onTop = dependencies().filter((each) => name === 'vite' && ON_VITE.includes(each))
  return [...onTop, name, `@${name}/core`]
    .filter((each): each is Tool => each in LOWEST_VERSIONS)
    .map((tool) => versionProblem(tool, installedVersion(tool, process.cwd())))
    .find(Boolean)
}

/** The step that adds the adapter, unless it is there. */
export function adapterStep(framework: Framework | undefined): Step | undefined {
  if (!framework || framework.marker) {
    const text =
      'Add this to your build script, after the build, with the folder that you publish. For a server, mount createMiddleware instead.'
    return { byHand: { text, lines: linesOf(framework) } }
  }
  const { name, adapter = name, lines, wiring, fresh } = framework
  const [file, ...others] = configsOf(framework)
  const isOnly = file !== undefined && others.length === 0
  const byHand = { text: `Add the adapter to ${isOnly ? file : `your ${name} config`}.`, lines }
  if (isOnly) return editStep(file, byHand, (source) => addAdapter(source, `robotsmith/${adapter}`, wiring))
  // Without an index.html, Vite may be here for another job.
  const isSite = name !== 'vite' || isFile('index.html')
  return { byHand, edit: !file && isSite ? fresh : undefined }
}

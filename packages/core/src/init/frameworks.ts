import { entriesMatching, isFile } from '../load/files.js'
import { dependenciesIn } from '../load/json.js'
import { addAdapter, callInList, nameInList, type Wiring, wrapExport } from './add-adapter.js'
import { editStep } from './edit-step.js'
import type { Step } from './step.js'

export interface Framework {
  name: string
  /** The adapter that it uses, where that has another name. */
  adapter?: string
  /** What to add by hand. */
  lines: string[]
  wiring?: Wiring
  /** Where its config may be, besides `<name>.config.*`. */
  alsoAt?: { folders: string[]; name: RegExp }
  /** The config for a project that has none. `needs` is a file without which the package may be here for another job. */
  fresh?: { file: string; source: string; needs?: string }
}

const NEXT_IMPORT = "import { withRobots } from 'robotsmith/next'"
const importOf = (name: string): string => `import robots from 'robotsmith/${name}'`
const bundler = (name: string): Framework => ({ name, lines: [importOf(name), 'plugins: [robots()],'] })
const freshConfig = (name: string, helper: string, key: string): string =>
  `import { defineConfig } from '${helper}'\n${importOf(name)}\n\nexport default defineConfig({\n  ${key}: [robots()],\n})\n`

/** Astro and others bring Vite with them, so it comes after. */
const FRAMEWORKS: Framework[] = [
  {
    name: 'next',
    lines: [NEXT_IMPORT, 'export default withRobots(nextConfig)'],
    wiring: wrapExport,
    fresh: { file: 'next.config.mjs', source: `${NEXT_IMPORT}\n\nexport default withRobots({})\n` },
  },
  {
    name: 'astro',
    lines: [importOf('astro'), 'integrations: [robots()],'],
    wiring: callInList('integrations'),
    fresh: { file: 'astro.config.mjs', source: freshConfig('astro', 'astro/config', 'integrations') },
  },
  {
    name: 'nuxt',
    lines: ["modules: ['robotsmith/nuxt'],"],
    wiring: nameInList('modules'),
    alsoAt: { folders: ['.config'], name: /^nuxt(\.config)?\.[cm]?[jt]s$/ },
    fresh: {
      file: 'nuxt.config.ts',
      source: "export default defineNuxtConfig({\n  modules: ['robotsmith/nuxt'],\n})\n",
    },
  },
  {
    name: 'vitepress',
    adapter: 'vite',
    lines: [importOf('vite'), 'vite: { plugins: [robots()] },'],
    alsoAt: { folders: ['.vitepress', 'docs/.vitepress'], name: /^config\.[cm]?[jt]s$/ },
  },
  {
    ...bundler('vite'),
    wiring: callInList('plugins'),
    fresh: { file: 'vite.config.mjs', source: freshConfig('vite', 'vite', 'plugins'), needs: 'index.html' },
  },
  ...['rspack', 'webpack', 'rolldown', 'rollup', 'esbuild'].map(bundler),
]

export const BUILD_LINE = 'robotsmith build --out dist/'

export const dependencies = (): string[] => dependenciesIn('package.json')

export const configsOf = ({ name, alsoAt }: Framework): string[] => [
  ...entriesMatching('.', new RegExp(`^${name}\\.config\\.[cm]?[jt]s$`)),
  ...(alsoAt?.folders.flatMap((folder) => entriesMatching(folder, alsoAt.name)) ?? []),
]

export function findFramework(): Framework | undefined {
  const packages = dependencies()
  // A Vite app may have docs in VitePress, and the app is the site.
  const isViteApp = isFile('index.html')
  return FRAMEWORKS.filter(({ name }) => name !== 'vitepress' || !isViteApp).find(
    (each) => configsOf(each).length > 0 || packages.includes(each.name) || packages.includes(`@${each.name}/core`),
  )
}

const notEditable: Wiring = () => {
  throw new Error("init doesn't edit this kind of config")
}

/** The step that adds the adapter, unless it is there. */
export function adapterStep(framework: Framework | undefined): Step | undefined {
  if (!framework)
    return {
      byHand: {
        text: 'Add this to your build script, after the build. For a server, mount createMiddleware instead.',
        lines: [BUILD_LINE],
      },
    }
  const { name, adapter = name, lines, wiring = notEditable, fresh } = framework
  const [file, ...others] = configsOf(framework)
  const isOnly = file !== undefined && others.length === 0
  const byHand = { text: `Add the adapter to ${isOnly ? file : `your ${name} config`}.`, lines }
  if (isOnly) return editStep(file, byHand, (source) => addAdapter(source, `robotsmith/${adapter}`, wiring))
  if (file || !fresh || (fresh.needs && !isFile(fresh.needs))) return { byHand }
  return { byHand, edit: { file: fresh.file, after: fresh.source } }
}

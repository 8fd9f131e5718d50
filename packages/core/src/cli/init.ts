import { readFileSync } from 'node:fs'
import { importText } from '../import/import.js'
import { entriesMatching, isFile } from '../load/files.js'
import { configFilesIn } from '../load/find-config.js'
import { type Command, UsageError } from './command.js'
import { writeNew } from './import.js'
import { readInput } from './input.js'
import { print, printDiagnostics, printJson, tell } from './terminal.js'

const CONFIG = 'robots.config.ts'
const STATIC_FOLDERS = ['public', 'static', 'app', 'src/app']

const STARTER = `import { defineConfig } from 'robotsmith'

// This describes production, and as it stands allows everything. Previews are closed without being asked.
export default defineConfig({
  // site: 'https://shop.example',
  // disallow: ['/admin/'],
  // block: '@ai-training',
  // sitemap: '/sitemap.xml',
})
`

/** Astro and others bring Vite with them, so it comes after. */
const SETUPS = [
  ['next', "import { withRobots } from 'robotsmith/next'", 'export default withRobots(nextConfig)'],
  ['astro', "import robots from 'robotsmith/astro'", 'integrations: [robots()],'],
  ...['vite', 'rspack', 'webpack', 'rolldown', 'rollup', 'esbuild'].map((name) => [
    name,
    `import robots from 'robotsmith/${name}'`,
    'plugins: [robots()],',
  ]),
] as [framework: string, ...lines: string[]][]

export const command: Command = {
  takes: '',
  arity: [0, 0],
  about: 'Write a starter config, from public/robots.txt if there is one.',
  options: ['json'],
  example: '',
  async run(_, { json }) {
    const [existing] = configFilesIn('.')
    if (existing) throw new UsageError(`${existing} exists, and is left as it is.`)
    const [old] = STATIC_FOLDERS.flatMap((folder) => entriesMatching(folder, /^robots\.txt$/i)).filter(isFile)
    const imported = old ? importText((await readInput(old)).text) : undefined
    writeNew(CONFIG, imported?.source ?? STARTER)
    printDiagnostics(imported?.diagnostics ?? [], old, process.stderr)
    tell(old ? `Wrote ${CONFIG} from ${old}. Delete that file: the build makes it from now on.` : `Wrote ${CONFIG}.`)

    const [framework, ...lines] = SETUPS.find(([name]) => uses(name)) ?? [
      undefined,
      'robotsmith build --out dist/robots.txt',
    ]
    const where = framework ? `your ${framework} config` : 'your build script'
    if (json) printJson({ file: CONFIG, from: old, framework, lines })
    else print(`\nAdd to ${where}:\n\n${lines.map((line) => `  ${line}`).join('\n')}`)
    return 0
  },
}

function uses(framework: string): boolean {
  if (entriesMatching('.', new RegExp(`^${framework}\\.config\\.`)).length > 0) return true
  return (
    isFile('package.json') &&
    new RegExp(`"@?${framework}(/core)?"\\s*:\\s*"(?!${framework})`).test(readFileSync('package.json', 'utf8'))
  )
}

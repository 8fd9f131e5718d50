import { appendFileSync } from 'node:fs'
import { isDeepStrictEqual, parseArgs } from 'node:util'
import type { AstroConfig } from 'astro'
import {
  type Build,
  type Diagnostic,
  environmentFixed,
  mistake,
  PER_REQUEST,
  type Project,
  RobotsError,
  variablesOf,
} from 'robotsmith/internal'
import { loadConfig } from 'robotsmith/node'

/** What must be added to a server build. Astro asks before it tells the mode. */
export interface ServerNeeds {
  route: boolean
  middleware: boolean
}

export const NO_NEEDS: ServerNeeds = { route: false, middleware: false }

export function modeOnCommandLine(): string {
  const { mode } = parseArgs({ strict: false, options: { mode: { type: 'string' } } }).values
  return typeof mode === 'string' ? mode : 'production'
}

export async function serverNeeds(project: Project): Promise<ServerNeeds> {
  // A config that fails is reported by the build itself.
  const loaded = await loadConfig({ ...project, env: variablesOf(project) }).catch(() => undefined)
  const config = loaded?.config ?? {}
  const files = [config, ...Object.values(config.environments ?? {})]
  const hasNoindex = files.some((file) => file?.noindex || (file && 'access' in file && file.access === 'noindex'))
  // A function may give another answer for each host, or in the real mode.
  return { route: Boolean(config.domains), middleware: hasNoindex || !loaded || loaded.call !== undefined }
}

export function adapterNeeded(): RobotsError {
  return new RobotsError([
    mistake('per-request-needed', 'perRequest needs a server.', 'Add a server adapter, such as @astrojs/node.'),
  ])
}

/** What would make a per-request config work in the build and fail on the server. */
export async function unservable({ loaded, project }: Build): Promise<Diagnostic[]> {
  if (!loaded.call) return []
  if (!loaded.file)
    return [
      mistake(
        'per-request-needed',
        "A function in the config option can't be bundled into the server.",
        'Move it to robots.config.ts.',
      ),
    ]

  const onlyInFiles = new Set<string>()
  const watched = new Proxy(project.env, {
    get(env, name: string) {
      if (env[name] === undefined && project.dotenv?.[name] !== undefined) onlyInFiles.add(name)
      return env[name]
    },
  })
  const bare = await loaded.call({ env: watched }).catch(() => undefined)
  if (onlyInFiles.size === 0 || isDeepStrictEqual(bare, loaded.config)) return []
  const message = `The config reads ${[...onlyInFiles].join(', ')} from a .env file, and the built server reads none.`
  return [
    mistake('per-request-needed', message, 'Set it as a real environment variable, for the build and for the server.'),
  ]
}

/** Makes Astro's Node server refuse to start under another ROBOTS_ENV than its fixed file is for. */
export function guardServerEntry({ decision, project }: Build, { adapter, build }: AstroConfig): void {
  // The option outranks the variable.
  if (adapter?.name !== '@astrojs/node' || project.environment) return
  const { message } = new RobotsError([environmentFixed(decision.name, PER_REQUEST.astro)])
  appendFileSync(
    new URL(build.serverEntry, build.server),
    `\nif (!['', ${JSON.stringify(decision.name.toLowerCase())}].includes((process.env.ROBOTS_ENV ?? '').trim().toLowerCase())) {
  console.error(${JSON.stringify(`[robotsmith] ${message}`)})
  process.exit(1)
}\n`,
  )
}

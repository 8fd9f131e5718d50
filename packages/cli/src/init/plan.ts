import { readFileSync } from 'node:fs'
import { entriesMatching, findUp } from '@robotsmith/kit/files/paths'
import { keyOf, propertiesIn, stringsIn, syntaxOf } from '@robotsmith/kit/files/syntax'
import { stringLiteral } from '../import/print.js'
import { type Answers, deploymentTasks, needsProductionBranch } from './deployment.js'
import { CONFIG, type FirstConfig, firstConfig, retireTask } from './first-config.js'
import { adapterStep, configsOf, dependencies, findFramework, linesOf, oldVersionOf } from './frameworks.js'
import { proxyTasks } from './next-proxy.js'
import { nextRouteStep } from './next-route.js'
import { nuxtRobotsTasks } from './nuxt-robots.js'
import { findOldSources, NUXT_ROBOTS } from './owners.js'
import { perRequestTasks } from './per-request.js'
import { starterSettings, withSettings } from './starter.js'
import type { Step } from './step.js'
import { cacheSteps } from './task-runners/index.js'

export interface InitPlan extends FirstConfig {
  /** The config's name. `source` is what to write there, unless the project keeps the config that it has. */
  file: string
  /** Whether init has to stop, and change nothing. */
  isRefused?: boolean
  /** What else makes the file today, and which of those the rules come from. */
  owners: string[]
  from?: string
  framework?: string
  lines: string[]
  steps: Step[]
}

/** What it takes to move in the project in the working folder. It changes none of the project's files. */
export async function plan(
  existing: string | undefined,
  ask?: (needsBranch: boolean) => Promise<Answers>,
): Promise<InitPlan> {
  const framework = findFramework()
  const configs = configsOf(framework)
  const nuxtLayers = entriesMatching('layers', /./).flatMap((layer) => entriesMatching(layer, /^nuxt\.config\./))
  const settings = [...configs, ...nuxtLayers].flatMap((each) => syntaxOf(each) ?? []).flatMap(propertiesIn)
  const owners = await findOldSources(configs, settings)
  const file = existing ?? CONFIG
  const kept = starterSettings(file)
  const from =
    existing && !kept ? undefined : owners.find(({ text, isUncertain }) => text !== undefined && !isUncertain)
  const first = existing && !from ? refusalOf(existing) : firstConfig(from)
  const facts = {
    file,
    owners: owners.map(({ name }) => name),
    from: from?.name,
    framework: framework?.name,
    lines: linesOf(framework),
  }
  const tooOld = framework && oldVersionOf(framework)
  if (tooOld)
    return { ...facts, isRefused: true, steps: [], tasks: [{ text: `${tooOld} Upgrade it, and run init again.` }] }
  // With no config of ours, the adapter would only stop the build.
  if (first && !first.source) return { ...facts, ...first, isRefused: true, steps: [] }

  const isInstalled =
    dependencies().includes('robotsmith') || findUp(process.cwd(), 'node_modules/robotsmith/package.json').length > 0
  const answers = ask && !existing ? await ask(needsProductionBranch()) : {}
  const { branch, hasStaging } = answers
  const keys =
    kept ??
    [hasStaging ? 'requireEnvironment: true,' : [], branch ? `productionBranch: ${stringLiteral(branch)},` : []].flat()

  const tasks = [...(first?.tasks ?? [])]
  if (!isInstalled) tasks.unshift({ text: "Add robotsmith to the project's dependencies." })
  tasks.push(...owners.map((owner) => retireTask(owner, file, from, !from && (!existing || !!kept))))
  tasks.push(...perRequestTasks(owners, framework?.name))
  if (owners.some(({ name }) => NUXT_ROBOTS.test(name))) tasks.push(...nuxtRobotsTasks(settings, file))
  if (framework?.name === 'next') tasks.push(...proxyTasks())
  tasks.push(...deploymentTasks(file, answers, framework?.name))
  const adapter = adapterStep(framework)
  // Without the adapter, the route would fail the build.
  const route = framework?.name === 'next' && (!adapter || adapter.edit) && nextRouteStep(settings.map(keyOf))
  const steps = [adapter ?? [], route || [], cacheSteps(file)].flat()
  return { ...facts, ...first, source: first?.source && withSettings(first.source, keys), steps, tasks }
}

/** Other tools, and projects' own modules, have files of our config's name too. */
function refusalOf(file: string): FirstConfig | undefined {
  const program = file.endsWith('.json') ? undefined : syntaxOf(file)
  if (!program || stringsIn(program).includes('robotsmith')) return undefined
  const hasExport = /\bexport\s+default\b|\bexport\s*(=|\{[^{}]*\bdefault\b)|\bmodule\.exports\b/.test(
    readFileSync(file, 'utf8'),
  )
  const key = propertiesIn(program)
    .map(keyOf)
    .find((each) => /^(UserAgent|Disallow|rules|policy)$/.test(each))
  if (hasExport && !key) return undefined
  const why = hasExport ? `it has the key "${key}"` : 'it has no default export'
  const text = `${file} is not a robotsmith config: ${why}. robotsmith needs that name, so rename the file, update what refers to it, and run init again.`
  return { tasks: [{ text }] }
}

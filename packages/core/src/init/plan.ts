import { readFileSync } from 'node:fs'
import { findUp } from '../load/files.js'
import { cacheSteps, hasTaskRunner } from './cache-keys.js'
import { CONFIG, type FirstConfig, firstConfig, retireTask, withSettings } from './first-config.js'
import { adapterStep, BUILD_LINE, configsOf, dependencies, findFramework } from './frameworks.js'
import { findOwners } from './owners.js'
import { findPipelines, isBuiltByPlatform, needsProductionBranch, settingTasks } from './pipelines.js'
import type { Step, Task } from './step.js'

export interface Plan {
  /** The config's name. */
  file: string
  /** What to write there, unless the project has a config. */
  first?: FirstConfig
  /** What else makes the file today. */
  owners: string[]
  framework?: string
  lines: string[]
  steps: Step[]
  tasks: Task[]
}

/** What it takes to move in the project in the working folder. It changes none of the project's files. */
export async function plan(existing: string | undefined, askBranch?: () => Promise<string | undefined>): Promise<Plan> {
  const framework = findFramework()
  const owners = await findOwners(framework ? configsOf(framework) : [])
  const file = existing ?? CONFIG
  const first = existing ? undefined : firstConfig(owners)
  const facts = {
    file,
    first,
    owners: owners.map(({ name }) => name),
    framework: framework?.name,
    lines: framework?.lines ?? [BUILD_LINE],
  }
  // With no config, the adapter would only stop the build.
  if (first && !first.source) return { ...facts, steps: [], tasks: first.tasks }

  const root = process.cwd()
  const isInstalled =
    dependencies().includes('robotsmith') || findUp(root, 'node_modules/robotsmith/package.json').length > 0
  const pipelines = findPipelines(root)
  const hasStaging = pipelines.some(({ isStaging }) => isStaging)
  const requireEnvironment = hasStaging && !isBuiltByPlatform(root)
  const productionBranch = first && (hasStaging || needsProductionBranch(root)) ? await askBranch?.() : undefined
  const lacksKey = existing && requireEnvironment && !readFileSync(existing, 'utf8').includes('requireEnvironment')
  return {
    ...facts,
    first: first && withSettings(first, { requireEnvironment, productionBranch }),
    steps: [adapterStep(framework) ?? [], cacheSteps(root)].flat(),
    tasks: [
      ...(isInstalled ? [] : [{ text: "Add robotsmith to the project's dependencies." }]),
      ...(first?.tasks ?? []),
      ...owners.map((owner) => retireTask(owner, file, first?.from)),
      ...(lacksKey
        ? [
            {
              text: `Add this to ${file}, so that a staging build can't pass for production.`,
              lines: ['requireEnvironment: true,'],
            },
          ]
        : []),
      ...settingTasks(pipelines, { requireEnvironment, productionBranch }, hasTaskRunner(root)),
    ],
  }
}

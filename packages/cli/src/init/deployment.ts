// What only the user knows or can do about the site's deployments.
import { isDevelopmentBranch, settingHint } from '@robotsmith/core/environment'
import { dockerTasks } from './docker.js'
import { dependencies } from './frameworks.js'
import { branches, filesAround, mentions } from './repository.js'
import type { Task } from './step.js'
import { hasTaskRunner } from './task-runners/index.js'

export interface Answers {
  branch?: string
  hasStaging?: boolean
}

/** Cloudflare and Amplify tell a build only its branch. */
const BRANCH_PLATFORMS = /^(wrangler\.(toml|jsonc?)|amplify\.ya?ml)$/
const SERVERS =
  /^(express|fastify|hono|koa|@nestjs\/core|@sveltejs\/adapter-(?!static).+|@react-router\/serve|@tanstack\/\w+-start)$/

export const needsProductionBranch = (): boolean =>
  filesAround(BRANCH_PLATFORMS).length > 0 || branches().some(isDevelopmentBranch)

/** `config` is the config's name. */
export function deploymentTasks(config: string, { branch, hasStaging }: Answers, framework = ''): Task[] {
  const tasks: Task[] = []
  const add = (text: string, lines?: string[]): number => tasks.push({ text, lines })
  const workflows = filesAround(/\.ya?ml$/, '.github/workflows')

  if (hasTaskRunner())
    add(
      'A Turborepo or Nx build in CI stops without ROBOTS_ENV, unless a platform such as Vercel says which deployment it is. Set it to production for the live site, and to staging for any other.',
      workflows[0] ? settingHint({ GITHUB_REF: 'refs/heads/main' }, branch ? [branch] : []).split('\n') : undefined,
    )
  if (!branch && !mentions(config, /productionBranch/) && needsProductionBranch())
    add(
      `In ${config}, set productionBranch to the git branch that your live site is built from. Until then, a build of another branch in CI may stop.`,
    )
  if (hasStaging)
    add(
      'Set ROBOTS_ENV=staging for the build of your staging site, and ROBOTS_ENV=production for the live one. With requireEnvironment, a build that does not know its environment stops, on your own machine too.',
    )
  if (hasStaging === undefined && !mentions(config, /requireEnvironment/))
    add(
      `If you deploy a staging site yourself, set ROBOTS_ENV=staging for its build. To stop any build that does not know its environment, add requireEnvironment: true to ${config}. The live site's build then needs ROBOTS_ENV=production, unless a platform such as Vercel says that it is production.`,
    )

  tasks.push(...dockerTasks(config, framework))
  const lighthouseUsers = [...workflows, ...filesAround(/^package\.json$/)]
  if (filesAround(/^\.?lighthouserc\./)[0] || lighthouseUsers.some((file) => mentions(file, /lhci|lighthouse-ci/)))
    add(
      "A pull request gets the closed file, which fails Lighthouse's SEO audit. Set ROBOTS_ENV=production for the job that builds for Lighthouse CI, if it deploys nothing.",
    )
  // The adapters of these frameworks reach the server themselves.
  const server = !/^(next|nuxt|astro)$/.test(framework) && dependencies().find((name) => SERVERS.test(name))
  if (server)
    add(
      `If you later add "noindex", "indexing" or "domains" to ${config}, your server (${server}) needs robotsmith's middleware. docs/middleware.md in robotsmith's repository has the lines.`,
    )
  return tasks
}

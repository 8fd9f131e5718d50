import { join } from 'node:path'
import { remembering } from '@robotsmith/core/collections'
import { type Diagnostic, mistake } from '@robotsmith/core/diagnostics'
import { atExit, replaceFile, startServerBuild } from '@robotsmith/kit'
import type { NextConfig } from 'next'
import { siteToBuild, withFinish } from './build.js'
import { handOver } from './handover.js'
import { type Header, withHeaders } from './header-rules.js'
import { catchingMiddleware, lostSettings, routesOf } from './manifests.js'
import { servedFromOf } from './owners.js'
import { prerenderedFiles } from './prerendered.js'
import { outsideBase, type Rewrite, withRewrites } from './rewrites.js'
import { API_PATH, addRoute, routerFor } from './route-file.js'
import { policyFile } from './server-start.js'
import type { Project } from './site.js'
import { userRulesOf } from './user-rules.js'

const replaced = (setting: string): Diagnostic =>
  mistake(
    'output-failed',
    `Something in Next's config has replaced the ${setting} that withRobots adds.`,
    'Give your own settings to withRobots. If another wrapper replaces them, put that one inside withRobots.',
  )

const PER_REQUEST_FIX = 'export createRoute(config) from "robotsmith/next/route" as the GET of app/robots.txt/route.ts'

interface Started {
  headers: Header[]
  rewrites: Rewrite[]
  /** Runs after the compiler, or at exit if a wrapper has replaced that hook. */
  finish(): void
}

export function forServerBuild(project: Project): NextConfig {
  const { config } = project
  /** The lists that Next has taken from us. */
  const asked = new Set<string>()
  const started = remembering((each: Project) => start(each, asked))
  const take = (list: string): Promise<Started> => asked.add(list) && started(project)
  // Next refuses a rewrite from outside the base path. Crawlers follow a redirect.
  const destination = `${config.basePath}/robots.txt`
  const fromRoot = outsideBase(config, '/robots.txt').map((route) => ({ ...route, destination, permanent: false }))
  // Next calls these hooks before it looks for routes or clears the last build.
  return {
    ...withFinish(project, async () => (await started(project)).finish()),
    redirects: () => take('redirects').then(async () => [...fromRoot, ...((await config.redirects?.()) ?? [])]),
    headers: async () => (await take('headers')).headers,
    // Next goes on through the list with a rewritten path, so a later rule for /api/ would take ours.
    rewrites: async () => withRewrites(config, [], (await take('rewrites')).rewrites),
  }
}

async function start(project: Project, asked: Set<string>): Promise<Started> {
  const { site, route, findings } = await siteToBuild(project)
  const build = await startServerBuild(site, {
    servedFrom: servedFromOf(route),
    bakedPaths: ['/'],
    readsDotenv: true,
    perRequestFix: PER_REQUEST_FIX,
  })
  const { headers, problems } = await withHeaders(project, build.rules)
  const userRules = await userRulesOf(project)
  build.report([...findings, ...problems, ...userRules.problems])
  const { NEXT_PRIVATE_STANDALONE, NETLIFY, FIREBASE_CONFIG } = process.env
  // Netlify and OpenNext ask for standalone output this way. So does Firebase, whose server keeps public/.
  if (NETLIFY || (NEXT_PRIVATE_STANDALONE && !FIREBASE_CONFIG)) {
    const reason = "this platform serves public/ from its CDN, where Next's header rules don't reach"
    build.checkUnreachable(join(project.root, 'public'), reason)
  }

  const policy = build.policy()
  const isApi = routerFor(project) === 'pages' && !route?.runsConfig
  const text = build.isFinal && build.servedFrom !== 'config' ? build.text : undefined
  handOver(project, route?.runsConfig ? { ...build.handover, text } : { policy, text })
  if (!route?.runsConfig) addRoute(project)
  const rewrites = isApi ? [{ source: '/robots.txt', destination: API_PATH }] : withoutLocale(project.config)

  let isFinished = false
  const finish = (): void => {
    isFinished = true
    const needed = { rewrites, headers: build.rules, redirects: outsideBase(project.config, '/robots.txt') }
    build.report(
      Object.entries(needed).flatMap(([list, { length }]) =>
        length > 0 && !asked.has(list) ? replaced(`${list}()`) : [],
      ),
    )
    replaceFile(policyFile(project), JSON.stringify(policy))
    const where = text && !isApi ? 'a prerendered route' : 'a route that answers per request'
    build.finish(route?.runsConfig ? route.file : where)
  }
  // Next prerenders its pages, and writes its last manifests, only after its last hook.
  atExit(`${project.root} checks`, (hasFailed) => {
    if (hasFailed) return
    if (!isFinished) finish()
    build.report([...lostSettings(project, isApi).map(replaced), ...catchingMiddleware(project)])
    build.checkPrerendered(routesOf(project, userRules.forwards), prerenderedFiles(project))
  })
  return { headers, rewrites, finish }
}

/** Each domain of `i18n` puts its own locale in front of a path, and Next finds no app route there. */
const withoutLocale = ({ i18n }: NextConfig): Rewrite[] =>
  i18n?.domains ? [{ source: '/:locale/robots.txt', destination: '/robots.txt', locale: false }] : []

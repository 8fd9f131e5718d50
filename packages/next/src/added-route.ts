// The route that serves the policy. It is in the source tree only while a build runs.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join, relative, resolve, sep } from 'node:path'
import type { NextConfig } from 'next'
import {
  atExit,
  entriesMatching,
  isFile,
  mistake,
  RobotsError,
  type ServerBuild,
  type StaticBuild,
} from 'robotsmith/internal'
import { type Project, routerFolder } from './site.js'

export const API_PATH = '/api/robotsmith'

/** Keeps what a killed build leaves out of git, and tells the next build how many folders to take away with it. */
const MARK = '*\n# Added by robotsmith for one build. Folders made: '
const OWN_EXTENSION = 'robotsmith.js'

/** A JavaScript route leaves no trace in Next's generated types. */
export function withJavaScriptRoutes({ pageExtensions }: NextConfig): NextConfig {
  return pageExtensions?.includes('js') === false ? { pageExtensions: [...pageExtensions, OWN_EXTENSION] } : {}
}

const markIn = (folder: string): string =>
  isFile(join(folder, '.gitignore')) ? readFileSync(join(folder, '.gitignore'), 'utf8') : ''

export const isAddedFolder = (folder: string): boolean => markIn(folder).startsWith(MARK)

const foldersFor = (root: string): { app: string; pages: string } => ({
  app: join(routerFolder(root, 'app'), 'robots.txt'),
  pages: join(routerFolder(root, 'pages'), API_PATH),
})

export function removeAddedRoutes(root: string): void {
  for (let folder of Object.values(foldersFor(root)).filter(isAddedFolder)) {
    let made = Number(markIn(folder).slice(MARK.length))
    for (const file of entriesMatching(folder, /^(route|index)\.(robotsmith\.)?js$/)) rmSync(file)
    rmSync(join(folder, '.gitignore'))
    for (; made > 0 && readdirSync(folder).length === 0; made--, folder = dirname(folder)) rmdirSync(folder)
  }
}

/** An app route is missing on the other domains of `i18n`, and an `app` folder changes a project that has none. */
export const routerFor = ({ config, root }: Project): 'app' | 'pages' =>
  config.output !== 'export' && (config.i18n || !existsSync(routerFolder(root, 'app'))) ? 'pages' : 'app'

/** `ownRoute` is the user's, where that needs a way in through the pages router. */
export function addRoute(project: Project, build: ServerBuild | StaticBuild, ownRoute?: string): void {
  const { config, root } = project
  const router = routerFor(project)
  const folder = foldersFor(root)[router]
  const extension = withJavaScriptRoutes(config).pageExtensions ? OWN_EXTENSION : 'js'
  atExit(folder, () => {
    removeAddedRoutes(root)
    // With webpack, a later `tsc` would look here for the route.
    if (!ownRoute)
      rmSync(resolve(root, config.distDir ?? '.next', 'types/app/robots.txt'), { recursive: true, force: true })
  })
  try {
    const top = mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, '.gitignore'), MARK + (top ? relative(dirname(top), folder).split(sep).length : 0))
    const source =
      router === 'app'
        ? appRoute(build, config)
        : apiRoute(build as ServerBuild, ownRoute && relative(folder, ownRoute))
    writeFileSync(
      join(folder, `${router === 'app' ? 'route' : 'index'}.${extension}`),
      `/* eslint-disable */\n// @ts-nocheck\n${source}\n`,
    )
  } catch (error) {
    const message = `The route for robots.txt could not be added to ${relative(root, folder)}: ${error}`
    const hint =
      'Let the build write there, or add app/robots.txt/route.ts with "export const GET = createRoute(config)".'
    throw new RobotsError([mistake('output-failed', message, hint)])
  }
}

// Users' text goes into these only as JSON.
const json = JSON.stringify
const IMPORTS = `import { envBeforeDotenv } from 'robotsmith/internal/next'
import { fileHandler, fromPolicy, toNodeHandler } from 'robotsmith/internal/runtime'`

const handlerOf = (build: ServerBuild): string =>
  `fileHandler(fromPolicy(${json(build.policy())}, { envBeforeDotenv: envBeforeDotenv() }))`

function appRoute(build: ServerBuild | StaticBuild, { cacheComponents }: NextConfig): string {
  if ('answer' in build && !build.isFinal) return `${IMPORTS}\nexport const GET = ${handlerOf(build)}`
  const headers = { 'content-type': 'text/plain; charset=utf-8', 'cache-control': 'public, max-age=0, must-revalidate' }
  // With cacheComponents this setting is refused, and a route that doesn't read the request is prerendered anyway.
  return `${cacheComponents ? '' : "export const dynamic = 'force-static'"}
export const GET = () => new Response(${json(build.text)}, ${json({ headers })})`
}

function apiRoute(build: ServerBuild, ownRoute: string | undefined): string {
  return ownRoute
    ? `${IMPORTS}\nimport { GET } from ${json(ownRoute.replaceAll(sep, '/'))}\nexport default toNodeHandler(GET)`
    : `${IMPORTS}\nexport default toNodeHandler(${handlerOf(build)})`
}

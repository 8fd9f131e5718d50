import { asInBuild } from '../load/as-in-build.js'
import { runInWorker } from '../load/unfinished.js'
import type { SourceKind } from './next-sources.js'

/** The variables by which projects usually tell production from a preview. */
const NAMES = [
  'NODE_ENV',
  'VERCEL_ENV',
  'VERCEL_TARGET_ENV',
  'CONTEXT',
  'APP_ENV',
  'ENVIRONMENT',
  'DEPLOY_ENV',
  'SITE_ENV',
  'STAGE',
  'ENV',
  'ROBOTS_ENV',
]
const PRODUCTION = Object.fromEntries(
  NAMES.flatMap((name) => [name, `NEXT_PUBLIC_${name}`]).map((name) => [name, 'production']),
)

/** Runs the user's file with the variables of a production build. What it prints stays out of our results. */
export const textInProduction = (kind: SourceKind, file: string): Promise<string | undefined> =>
  asInBuild(undefined, ({ env, dotenv }) =>
    runInWorker(new URL('./init-worker.js', import.meta.url), {
      workerData: { kind, file },
      env: { ...process.env, ...dotenv, ...env, ...PRODUCTION },
      stdout: true,
    }),
  )

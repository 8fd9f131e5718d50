import { asInBuild } from '../load/as-in-build.js'
import { withoutExit } from '../load/import-module.js'
import { beforeDeadline } from '../load/load-config.js'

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

/** Runs the user's code with the variables of a production build. What it prints stays out of our results. */
export async function asProduction<T>(work: () => Promise<T>): Promise<T> {
  const { stdout } = process
  const { write } = stdout
  stdout.write = process.stderr.write.bind(process.stderr)
  try {
    return await asInBuild(undefined, ({ env, dotenv }) => {
      Object.assign(process.env, dotenv, env, PRODUCTION)
      return beforeDeadline(withoutExit(work))
    })
  } finally {
    stdout.write = write
  }
}

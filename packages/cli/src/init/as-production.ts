import { copyFileSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Variables } from '@robotsmith/core/environment'
import { isFile } from '@robotsmith/kit/files/paths'
import { runInWorker } from '@robotsmith/kit/load/unfinished'
import { readVariables } from '@robotsmith/kit/load/variables'

/** The variables by which projects usually tell production from a preview. */
const PREFIXES = ['NODE', 'VERCEL', 'VERCEL_TARGET', 'APP', 'DEPLOY', 'SITE', 'ROBOTS']
const NAMES = ['CONTEXT', 'ENVIRONMENT', 'STAGE', 'ENV', ...PREFIXES.map((prefix) => `${prefix}_ENV`)]
const PRODUCTION = Object.fromEntries(
  NAMES.flatMap((name) => [name, `NEXT_PUBLIC_${name}`]).map((name) => [name, 'production']),
)

/** Next's loader would also read a laptop's `.local` files, so it gets a folder without them. */
async function sharedDotenv(): Promise<Variables> {
  const folder = mkdtempSync(join(tmpdir(), 'robotsmith-'))
  try {
    for (const name of ['.env', '.env.production'].filter(isFile)) copyFileSync(name, join(folder, name))
    const source = { folder, mode: 'production', framework: 'next' } as const
    return (await readVariables({ ...process.env, NODE_ENV: 'production' }, process.cwd(), source)).dotenv
  } finally {
    rmSync(folder, { recursive: true })
  }
}

/** Runs the user's file with the variables of a production build. What it prints stays out of our results. */
export const runAsProduction = async (file: string): Promise<string | undefined> =>
  runInWorker(new URL('./init-worker.js', import.meta.url), {
    workerData: file,
    env: { ...(await sharedDotenv()), ...process.env, ...PRODUCTION },
    stdout: true,
  })

import { resolve } from 'node:path'
import { expect, test } from 'vitest'
import { taskFrom } from './turbo.js'
import type { DryTask, SeenVariables } from './turbo-dry-run.js'

const NONE = { configured: [], inferred: [], passthrough: null }
const place = { folder: resolve('/repo/apps/web'), file: resolve('/repo/turbo.json'), env: {} }

/** The parts that we read of what Turborepo 2.1.3 and 2.11.18 print. */
function keyOf(own: Partial<DryTask> = {}, global: SeenVariables = {}) {
  const task: DryTask = {
    taskId: 'web#build',
    task: 'build',
    package: 'web',
    directory: 'apps/web',
    envMode: 'strict',
    inputs: { '.env.production': 'e69de29b', '../../.env.shared': 'e69de29b' },
    resolvedTaskDefinition: { cache: true, env: [] },
    environmentVariables: NONE,
    ...own,
  }
  const globalCacheInputs = { files: { '.env': 'e69de29b' }, environmentVariables: { ...NONE, ...global } }
  return taskFrom({ globalCacheInputs, tasks: [task] }, task, place).key
}

const SET = ['ROBOTS_ENV=ca978112']
const UNCACHED = { resolvedTaskDefinition: { cache: false, env: [] } }

test.each<[boolean, Partial<DryTask>, SeenVariables?]>([
  [true, {}],
  [false, { environmentVariables: { configured: SET } }],
  [false, {}, { configured: SET }],
  [true, { environmentVariables: { configured: ['ROBOTS_ENV_OLD=ca978112'] } }],
  [true, { environmentVariables: { passthrough: SET } }],
  [true, { envMode: 'loose' }],
  [true, UNCACHED],
  [false, { ...UNCACHED, envMode: 'loose' }],
  [false, UNCACHED, { passthrough: SET }],
])('ROBOTS_ENV could go unseen: %s, with %j and %j', (lacks, own, global = {}) => {
  expect(keyOf(own, global)?.lacks('ROBOTS_ENV')).toBe(lacks)
})

test("Vercel's variable counts only where Turborepo adds it, which is from 2.3.4", () => {
  expect(keyOf()?.lacks('VERCEL_TARGET_ENV')).toBe(true)
  expect(keyOf({}, { inferred: ['VERCEL_TARGET_ENV=ca978112'] })?.lacks('VERCEL_TARGET_ENV')).toBe(false)
})

test("the hint keeps the task's list, and names an exclusion", () => {
  const key = keyOf({ resolvedTaskDefinition: { cache: true, env: ['!ROBOTS_*', 'A'] } })
  expect(key?.hintFor(['ROBOTS_ENV', 'CONTEXT'])).toMatch(/"web#build".*"A", "ROBOTS_ENV", "CONTEXT"\]\. Leave out/)
})

test.each([
  ['/repo/apps/web/.env.production', undefined],
  ['/repo/.env.shared', undefined],
  ['/repo/.env', undefined],
  ['/repo/apps/web/robots.config.ts', expect.stringContaining('"robots.config.ts"')],
  ['/repo/apps/web/.env', expect.stringContaining('".env*"')],
  ['/repo/.env.local', expect.stringContaining('"../../.env*"')],
])('the hint for %s', (file, hint) => expect(keyOf()?.hintForFile?.(resolve(file))).toEqual(hint))

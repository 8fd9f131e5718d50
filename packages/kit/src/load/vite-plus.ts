// Vite+ runs a cached task with few variables. It hands over any other on request, and adds it to the cache key.
import {
  ciJobOf,
  decidingVariables,
  isDevelopmentBranch,
  platformSite,
  type Variables,
} from '@robotsmith/core/environment'
import { getEnv, getEnvs } from '@voidzero-dev/vite-task-client'

/** `given`, and the variables that `vp run` hides although they could decide the environment. */
export function withHiddenVariables(given: Variables): Variables {
  if (!given.VP_RUN_NODE_CLIENT_PATH) return given
  const hidden: Record<string, string> = { ...getEnvs('*_ENV'), ...getEnvs('*_ENVIRONMENT') }
  const asking = new Proxy<Variables>(hidden, {
    get(_, name: string) {
      const value = getEnv(name)
      if (value !== undefined) hidden[name] = value
      return value
    },
  })
  // Each of these asks for the variables that it goes by.
  decidingVariables(asking)
  platformSite(asking)
  const job = ciJobOf(asking)
  // The commit is new in each run, so it is asked for only where it can decide.
  if (job && isDevelopmentBranch(job.branch)) Reflect.get(asking, job.system.commit)
  return { ...hidden, ...given }
}

// The sources that point to the live site. While one does, only a statement can close a build.
import { quote } from '../diagnostics/text.js'
import { type Build, mayBeLiveBranch } from './branches.js'
import { tellingName } from './job-names.js'

/** Each gives its reason, in words. */
export const LIVE_SIGNS: readonly ((build: Build) => string | undefined)[] = [
  livePlatform,
  liveStart,
  liveCheckout,
  liveJob,
]

/** Netlify's command line says production even for a draft. */
function livePlatform({ platform }: Build): string | undefined {
  return platform.isProductionAssumed ? undefined : platform.production?.source
}

/** Some systems mark any branch that has a pull request open, so this counts for a pull request too. */
function liveStart({ ci, choices }: Build): string | undefined {
  if (ci?.tag) return `the job started on the tag ${quote(ci.tag)}`
  return ci && mayBeLiveBranch(ci.branch, choices)
    ? `the job started on ${quote(ci.branch)}, which may be the live site's branch`
    : undefined
}

function liveCheckout({ code: { checkout }, choices }: Build): string | undefined {
  if (checkout?.tag) return `git has checked out the tag ${quote(checkout.tag)}`
  return checkout && mayBeLiveBranch(checkout.branch, choices) ? `git is on ${quote(checkout.branch)}` : undefined
}

/** In a pull request, a job such as "production-build" only tests that build. */
function liveJob(build: Build): string | undefined {
  const found = build.ci?.pullRequestVariable ? undefined : tellingName(build)
  return found?.pointsTo === 'live' ? `it is running ${quote(found.name)}` : undefined
}

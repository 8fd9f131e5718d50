import type { ConfigInput, Handler, HandlerOptions } from 'robotsmith'
import { type Handover, handlerAfterBuild } from 'robotsmith/internal/request'

/**
 * The `GET` of `app/robots.txt/route.ts`, which serves the file for the environment of each request.
 *
 * @example
 * export const GET = createRoute(config)
 */
export function createRoute(config: ConfigInput, options: HandlerOptions = {}): Handler {
  // withRobots sets this during the build, and Next inlines it.
  const build: Handover = JSON.parse(process.env.NEXT_PUBLIC_ROBOTSMITH_BUILD ?? '{}')
  // Those of generateSitemaps are filled in after the compile, as one string.
  const sitemaps = build.sitemaps?.flatMap((references) => references.match(/\S+/g) ?? [])
  const handler = handlerAfterBuild(config, options, { ...build, sitemaps })
  if (!build.isStatic) return handler
  return async () => {
    // Reading the real request would fail a static export.
    const response = await handler(new Request('http://localhost/robots.txt'))
    if (!response.ok) throw new Error('robots.txt could not be generated. The log above says why.')
    return response
  }
}

import { fileURLToPath } from 'node:url'
import { type Build, handover, noindexPatterns } from 'robotsmith/internal'

export const SERVER_MODULE = 'virtual:robotsmith'

/** The source of what the route and the middleware import. Users' text goes in only as JSON. */
export function serverModule(build: Build, trustProxy: boolean | undefined): string {
  const json = JSON.stringify
  const kit = json(fileURLToPath(import.meta.resolve('robotsmith/internal/request')))
  if (!build.options.isPerRequest)
    return `import { fixedNoindex } from ${kit}
export const isNoindex = fixedNoindex(${json(noindexPatterns(build.file.environment))})`

  const { file, config } = build.loaded
  return `import { handlerAfterBuild, liveNoindex } from ${kit}
${file ? `import config from ${json(file)}` : `const config = ${json(config)}`}
const given = [config, ${json({ trustProxy })}, ${json(handover(build, 'live'))}]
export const respond = handlerAfterBuild(...given)
export const isNoindex = liveNoindex(...given)`
}

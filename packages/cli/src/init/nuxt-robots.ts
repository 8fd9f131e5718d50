import type { ObjectProperty } from '@babel/types'
import { keyOf, propertiesIn, valuesOf } from '@robotsmith/kit/files/syntax'
import type { Task } from './step.js'

/** The options of Nuxt Robots, and ours for each. */
const EQUIVALENTS = new Map([
  ['blockAiBots', "block: ['@ai', 'Google-CloudVertexBot', 'bedrockbot', 'SemrushBot-OCOB']"],
  ['blockNonSeoBots', 'block, with the names that your live robots.txt lists'],
  ['robotsEnabledValue', 'indexing'],
  ...['disallow', 'allow', 'groups', 'sitemap'].map((key): [string, string] => [key, key]),
])

/** What Nuxt Robots does that init can't move. `settings` are all the keys in the Nuxt configs. */
export function nuxtRobotsTasks(settings: ObjectProperty[], config: string): Task[] {
  const isForRobots = (rule: ObjectProperty): boolean => ['robots', 'index'].includes(keyOf(rule))
  const routes = settings.filter((each) => keyOf(each).startsWith('/') && propertiesIn(each.value).some(isForRobots))
  const options = new Set(valuesOf(settings, 'robots').flatMap(propertiesIn).map(keyOf))
  const moved = [...EQUIVALENTS].filter(([theirs]) => options.has(theirs))
  return [
    {
      text: `Move the options of Nuxt Robots to ${config}. With i18n, it repeated each path for every locale, so list those too.`,
      lines: moved.map(([theirs, ours]) => `robots.${theirs} becomes ${ours}`),
    },
    {
      text: `Nuxt Robots kept a page out of search for "robots: false" in routeRules, in the page or in its front matter. robots.txt doesn't show that. List such pages under "noindex" in ${config}, as '/page$' or '/folder/', and put other robots values under "indexing".`,
      lines: routes.map((route) => `routeRules has a robots rule for ${keyOf(route)}`),
    },
  ]
}

import { addTo } from '../collections.js'
import { type ConfigRule, type Layer, placeOf, type Statement } from '../config/rule-layers.js'
import type { Environment } from '../config/validate.js'
import { type Diagnostic, finding } from '../diagnostics/diagnostic.js'
import { listSome, quote } from '../diagnostics/text.js'
import { TOO_MANY_WILDCARDS } from '../lint/rule.js'
import { type Budget, overlaps } from '../protocol/overlap.js'
import type { CrawlerRules, Reading } from '../protocol/parse.js'
import { examplePath, genericPaths, matchesEverything, ruleText } from '../protocol/pattern.js'
import { crawlersToName, layersOf } from './crawlers.js'
import type { EnvironmentFile } from './file.js'
import { factsOf, type LayerFacts } from './layer-facts.js'

/** Crawlers times rules grow quadratically, so the search for warnings stops here. Every `block` is still checked. */
const MOST_STEPS = 200_000

/** A rule that a group with `inherit: false` leaves behind. */
interface Loss {
  rule: ConfigRule
  isBlock: boolean
  group: Statement
}

/** Blocks and disallows that reach a crawler by the config, and don't hold for it in the file. */
export function defeatedRules({ environment, reading }: EnvironmentFile): Diagnostic[] {
  const isMeantToGo = sharedRulesTest(environment)
  const budget = { steps: MOST_STEPS }
  const losses = new Map<string, (Loss & { name: string })[]>()
  const outranked = new Map<ConfigRule, Diagnostic>()

  for (const { value: name } of crawlersToName(environment)) {
    const layers = layersOf(name, environment).map(factsOf)
    const start = layers.findLastIndex(({ withoutInherit }) => withoutInherit)
    const kept = layers.slice(Math.max(start, 0))
    for (const [rule, found] of outrankedRules(kept, name, reading, budget))
      if (!outranked.has(rule)) outranked.set(rule, found)

    const first = layers[start]
    if (!first?.withoutInherit || kept.some(({ closes }) => closes)) continue
    const discarded = layers.slice(0, start).filter(({ layer }) => !isMeantToGo(layer, first.layer))
    const block = standingBlock(layers)
    const rule = block ?? lostDisallow(discarded, layers, reading.obeyedBy(name), budget)
    const group = first.withoutInherit
    if (rule) addTo(losses, `${placeOf(rule)} ${group.path}`, { rule, isBlock: Boolean(block), group, name })
  }
  const lost = [...losses.values()].map((all) => describeLoss(all[0] as Loss, listSome(all.map(({ name }) => name))))
  return [...lost, ...outranked.values(), ...(budget.steps < 0 ? [TOO_MANY_WILDCARDS] : [])]
}

/** `inherit: false` is meant to drop the shared rules of its own environment, and those that it inherits. */
function sharedRulesTest({ scopes, searchScopes = [] }: Environment): (dropped: Layer, by: Layer) => boolean {
  const shared = new Set([...scopes, ...searchScopes].map((scope) => scope.get('*')?.groups))
  const own = new Set([...(scopes.at(-1)?.values() ?? [])].map(({ groups }) => groups))
  return (dropped, by) => shared.has(dropped) && (own.has(by) || !own.has(dropped))
}

/** The last block, unless an `allow: '/'` after it lets the crawler in on purpose. */
function standingBlock(layers: LayerFacts[]): ConfigRule | undefined {
  return layers.findLast(({ block, opens }) => block || opens)?.block
}

/** The first discarded disallow whose URLs are now open, though no allow asks for that. */
function lostDisallow(
  discarded: LayerFacts[],
  layers: LayerFacts[],
  obeyed: CrawlerRules,
  budget: Budget,
): ConfigRule | undefined {
  for (const facts of discarded) {
    const later = layers.slice(layers.indexOf(facts) + 1)
    for (const rule of facts.disallows()) {
      if (--budget.steps < 0) return undefined
      const decider = obeyed.decide(genericPaths(rule.pattern)[0] ?? '/')
      const isOpen = !decider || (decider.type === 'allow' && matchesEverything(decider.pattern))
      if (isOpen && !later.some(({ cancels }) => cancels(rule.pattern))) return rule
    }
  }
  return undefined
}

function describeLoss({ rule, isBlock, group }: Loss, names: string): Diagnostic {
  const place = { path: `${group.path}.inherit` }
  const origin = placeOf(rule)
  const keepClosed = "Add disallow: '/' to this group, and list under allow what it may still crawl."
  const start = `starts ${names} from nothing, so`
  // The block that closes an environment has no place in the config.
  if (!origin) return finding('disallow-defeated', `${start} this environment is not closed there.`, keepClosed, place)
  if (isBlock) return finding('block-discarded', `${start} ${origin} has no effect there.`, keepClosed, place)
  return finding(
    'disallow-defeated',
    `${start} ${quote(ruleText(rule))} of ${origin} has no effect there.`,
    `Repeat that disallow for ${names}, in the same environment as ${origin}.`,
    { ...place, url: examplePath(rule.pattern) },
  )
}

/** Disallows that lose some of their URLs to a longer wildcard allow of an earlier layer. */
function* outrankedRules(
  layers: LayerFacts[],
  name: string,
  reading: Reading,
  budget: Budget,
): Generator<[ConfigRule, Diagnostic]> {
  for (const [level, earlier] of layers.entries())
    for (const later of layers.slice(level + 1))
      for (const rule of earlier.wildcardAllows.length > 0 ? later.disallows() : [])
        for (const allow of earlier.wildcardAllows) {
          if (--budget.steps < 0) return
          const overlap = overlaps(rule.pattern, allow.pattern, budget).next().value
          const url = overlap && examplePath(overlap)
          const winner = url && reading.obeyedBy(name).decide(url)
          if (!url || !winner || ruleText(winner) !== ruleText(allow)) continue
          // An allow that is repeated beside the disallow, or after it, is meant as an exception.
          const sinceRule = layers.slice(layers.indexOf(later))
          if (sinceRule.some(({ cancels }) => cancels(allow.pattern) || cancels(rule.pattern))) continue
          const message = `${quote(ruleText(rule))} doesn't keep ${name} from ${quote(url)}, because the inherited ${quote(ruleText(allow))} ranks higher.`
          const hint = `Add a longer disallow for the URLs that both match, or narrow ${placeOf(allow)}.`
          yield [rule, finding('disallow-defeated', message, hint, { path: placeOf(rule), url })]
          break
        }
}

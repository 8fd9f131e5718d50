import { isOtherNameFor, probablyMeant } from '../../crawlers/meant.js'
import { crawlersOfProduct } from '../../crawlers/products.js'
import { isSearchEngine } from '../../crawlers/registry.js'
import { listSome, quote } from '../../diagnostics/text.js'
import { namesOf } from '../../protocol/agents.js'
import type { LintRule } from '../rule.js'

const CAUTION = ' Take care: pages that you block for it will drop out of search results.'

/** A crawler's name looks misspelt, or is a product's name. */
export const agentMisspelt: LintRule = ({ file }, report) => {
  // Block lists give a crawler under each name that it goes by.
  const isNamed = (token: string): boolean => file.named.has(token.toLowerCase())
  for (const { name: written, line } of file.groups.flatMap((group) => group.userAgents)) {
    const [name = ''] = namesOf(written)
    const ofProduct = crawlersOfProduct(name)
    const meant = name && !ofProduct && probablyMeant(name)
    if (ofProduct && !ofProduct.some(isNamed))
      report({
        line,
        message: `${quote(name)} is a product, and no crawler has that name.`,
        hint: productHint(ofProduct),
      })
    if (meant && !(isNamed(meant) && isOtherNameFor(name, meant)))
      report({
        line,
        message: `${quote(name)} is not a known crawler.`,
        hint: `Did you mean "${meant}"?${isSearchEngine(meant) ? CAUTION : ''}`,
      })
  }
}

function productHint(tokens: string[]): string {
  const [first = ''] = tokens
  if (!isSearchEngine(first)) return `Write ${listSome(tokens.map(quote))} instead.`
  const forAi = first === 'bingbot' ? ' To stay out of its AI answers only, use an indexing rule.' : ''
  return `Remove it. Its crawler is ${first}, and pages that you block for that drop out of search results.${forAi}`
}

import { quote } from '../../diagnostics/text.js'
import { ruleText } from '../../protocol/pattern.js'
import type { MeaningRule } from '../rule.js'
import { decidingRules } from '../walk.js'

const FOLDERS = [
  '/_next/static/chunks/',
  '/_next/static/css/',
  '/_astro/',
  '/assets/js/',
  '/assets/css/',
  '/_nuxt/',
  '/_app/immutable/',
]
const ASSETS = FOLDERS.flatMap((folder) => [`${folder}x.js`, `${folder}x.css`])

/** Whether a site has these folders is unknown, so a prefix such as `/a` is left to the audit. */
const AIMED = /^\/_|next|astro|assets|static|\.(js|css)/

/** Googlebot can't fetch the scripts or styles of a framework, so it sees pages unrendered. */
export const assetsBlocked: MeaningRule<'assets-blocked'> = {
  code: 'assets-blocked',
  severity: 'warning',
  check(file, report) {
    const blocking = new Set(decidingRules(file.obeyedBy('Googlebot'), ASSETS))
    for (const rule of blocking)
      if (rule?.type === 'disallow' && AIMED.test(rule.pattern))
        report({
          line: rule.line,
          message: `${quote(ruleText(rule))} blocks scripts or styles, which Google needs to render pages.`,
          hint: 'Narrow the rule, or allow the scripts and styles that pages load.',
        })
  },
}

import { crawlersWithSources, REVIEWED_ON, SELECTORS, selectorsOf } from '@robotsmith/core/crawlers'
import { quote, suggest } from '@robotsmith/core/diagnostics'
import { type Command, UsageError } from '../command.js'
import { heading, print, printJson, table, tell } from '../terminal.js'

export const command: Command = {
  takes: '[@selector]',
  arity: [0, 1],
  about: 'List the known crawlers.',
  options: ['json'],
  example: '@ai-training',
  async run([given], { json }) {
    const selector = given?.trim().toLowerCase().replace(/^@?/, '@')
    if (selector && !SELECTORS.some((known) => known === selector))
      throw new UsageError(`${quote(given ?? '')} is not a selector. ${suggest(selector, SELECTORS)}`)
    const chosen = crawlersWithSources.filter(({ purpose }) => !selector || selectorsOf(purpose).includes(selector))
    if (json) {
      printJson(chosen)
      return 0
    }
    const rows = chosen.map(({ token, operator, purpose, obeys, fallback, ignoresWildcard, crawlDelay }) => {
      const notes = [
        fallback[0] && `falls back to ${fallback[0]}`,
        ignoresWildcard && 'ignores *',
        crawlDelay && 'honours Crawl-delay',
        token === 'Google-Extended' && "also controls Gemini's answers from your pages (grounding)",
      ]
      return [token, operator, purpose, obeys, notes.filter(Boolean).join('; ')]
    })
    print(table([heading('Name', 'Operator', 'Purpose', 'Obeys', 'Notes'), ...rows]))
    tell(`\nThis list was last reviewed on ${REVIEWED_ON}. Upgrade robotsmith to get newer names.`)
    tell('The purposes are model-labelled. --json gives the sources.')
    return 0
  },
}

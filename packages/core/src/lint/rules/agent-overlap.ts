import { quote } from '../../diagnostics/text.js'
import { cutName, wholeName } from '../../protocol/agents.js'
import type { LintRule } from '../rule.js'

/** Google cuts a name such as `Foo2` to `Foo`, so `Foo` obeys both groups. */
export const agentOverlap: LintRule = ({ file }, report) => {
  const homes = new Map(
    file.groups.flatMap((group) => group.userAgents.map(({ name }) => [name.toLowerCase(), group] as const)),
  )
  for (const group of file.groups)
    for (const { name, line } of group.userAgents) {
      const cut = cutName(name)
      if (wholeName(name) && (homes.get(cut.toLowerCase()) ?? group) !== group && cut)
        report({
          line,
          message: `${quote(name)} is also read as ${quote(cut)}, which has a group of its own and will obey both.`,
          hint: 'Give the two the same rules.',
        })
    }
}

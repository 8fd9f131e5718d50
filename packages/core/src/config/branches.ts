import { quote } from '../diagnostics/text.js'
import type { ListField } from './field.js'

/** A ref, a list or a pattern. No branch would equal it, so production would be built as a preview. */
const NOT_A_NAME = /^(refs|origin)\/|[\s,*?[~^:\\]/

export function readBranches(list: ListField): string[] {
  return list.items().flatMap((item) => {
    const branch = item.value.trim()
    if (!NOT_A_NAME.test(branch)) return branch || []
    const hint = "Write the name alone, such as 'main'. For several branches, give a list of whole names."
    return item.refuse(`${quote(item.value)} is not the name of a branch.`, hint)
  })
}

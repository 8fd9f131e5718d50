/** The candidate that `word` is most likely a misspelling of, if any is within `mostEdits`. Case is ignored. */
export function closest(word: string, candidates: Iterable<string>, mostEdits = 2): string | undefined {
  const typed = word.toLowerCase()
  let best: string | undefined
  let limit = mostEdits
  for (const candidate of candidates) {
    if (!isWithin(typed, candidate.toLowerCase(), limit)) continue
    best = candidate
    while (limit >= 0 && isWithin(typed, candidate.toLowerCase(), limit)) limit--
  }
  return best
}

/** An edit adds, drops or changes a letter, or swaps two neighbours. */
function isWithin(a: string, b: string, edits: number): boolean {
  if (Math.abs(a.length - b.length) > edits) return false
  if (a === b) return true
  if (edits === 0) return false
  let same = 0
  while (a[same] === b[same]) same++
  const skip = (inA: number, inB: number): boolean => isWithin(a.slice(same + inA), b.slice(same + inB), edits - 1)
  return skip(1, 1) || skip(1, 0) || skip(0, 1) || (a[same] === b[same + 1] && a[same + 1] === b[same] && skip(2, 2))
}

/** A hint that names the likely value, or else all of them. */
export function suggest(word: string, candidates: readonly string[]): string {
  const abbreviated = candidates.find((name) => word.length > 2 && name.startsWith(word.toLowerCase()))
  const likely = closest(word, candidates) ?? abbreviated
  return likely ? `Did you mean "${likely}"?` : `Use one of: ${candidates.join(', ')}.`
}

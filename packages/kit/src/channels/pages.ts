// Every page is read in every build, so that no tag of an earlier build can stay behind.
import { readFileSync, realpathSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { type Diagnostic, finding, mistake, quote } from '@robotsmith/core/diagnostics'
import { type BuiltFile, hasBadName, LONGEST_START, readStart } from '../files/built.js'
import { compressionOf } from '../files/compression.js'
import { scratchFolder } from '../files/paths.js'
import { outputFailed, replaceFile } from '../files/write.js'
import { type Marks, marksIn, mayHaveMarks, retag } from './page-tags.js'
import type { Refusal } from './planner.js'

const BAD_NAME: Refusal = { reason: "its name isn't UTF-8", fix: 'Rename it' }
const NO_ZSTD: Refusal = {
  reason: "this version of Node can't read its .zst copy",
  fix: 'Build with Node 22.15 or later',
}
const IN_LINKED_FOLDER: Refusal = {
  reason: 'it is in a linked folder, so changing it would also change the original',
  fix: 'Copy that folder into the site',
}

const isEmpty = ({ rules, script }: Marks): boolean => rules.length === 0 && !script

/** The quick answer for nearly every page: one small file, with no tag of ours. */
function isSurelyBare(folder: string, { name, versions }: BuiltFile): boolean {
  if (versions.length > 1 || versions[0] !== name) return false
  try {
    const html = readStart(`${folder}/${name}`, LONGEST_START)
    return html.length < LONGEST_START && !mayHaveMarks(html)
  } catch {
    // Marking the page reports why it can't be read.
    return false
  }
}

/** Gives each page, and its compressed copies, its marks and no others of ours. Given `readOnly`, it refuses each change for that reason. */
export function markPages(
  folder: string,
  files: BuiltFile[],
  marksOf: (page: BuiltFile) => Marks,
  readOnly?: Refusal,
): Diagnostic[] {
  const drafts = scratchFolder(folder)
  const real = realpathSync.native(folder)

  const mark = ({ name, versions }: BuiltFile, marks: Marks): Refusal | undefined => {
    let mustChange = !isEmpty(marks)
    for (const version of versions) {
      const compression = compressionOf(version)
      const obstacle = hasBadName(folder, version) ? BAD_NAME : NO_ZSTD
      if (!compression || obstacle === BAD_NAME) return mustChange ? obstacle : undefined
      const path = join(folder, version)
      try {
        const page = compression.decompress(readFileSync(path))
        const marked = retag(page, marks)
        if (marked.equals(page)) continue
        // A minifier may have spelled our tags another way.
        if (readOnly && marksIn(page) === marksIn(marked)) continue
        if (readOnly) return readOnly
        mustChange = true
        if (realpathSync.native(dirname(path)) !== join(real, dirname(name))) return IN_LINKED_FOLDER
        // A link gives way to a copy, so that its target stays as it is.
        replaceFile(path, compression.compress(marked), drafts)
      } catch (error) {
        // A copy that can't be decompressed shows no tag to anyone.
        if (mustChange || version === name) throw outputFailed(path, error)
      }
    }
    return undefined
  }

  return files.flatMap((page) => {
    if (page.kind !== 'page') return []
    const marks = marksOf(page)
    if (isEmpty(marks) && isSurelyBare(folder, page)) return []
    const refusal = mark(page, marks)
    if (!refusal) return []
    if (!isEmpty(marks))
      return finding(
        'noindex-undelivered',
        `${quote(page.name)} can't be given its robots tag: ${refusal.reason}.`,
        `${refusal.fix}.`,
      )
    const message = `${quote(page.name)} has a robots tag of ours that must be taken out, but ${refusal.reason}.`
    return mistake('output-failed', message, `${refusal.fix}.`)
  })
}

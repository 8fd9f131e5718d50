import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Diagnostic } from '../../diagnostics/diagnostic.js'
import { isFile } from '../../load/files.js'
import type { FolderOutput } from '../adapter.js'
import { outputOwner, unknownWriter } from '../owners.js'
import { isEarlierOutput, type Prepared } from '../prepare.js'
import { noteAsOurs, replaceFile } from '../write-file.js'
import { PACKED_ENDINGS, packingOf } from './compression.js'

/** Puts our file in a folder, or takes out one that would hide our route. Gives an error if another wrote it. */
export function claimFile(
  prepared: Prepared,
  { history }: FolderOutput,
  folder: string,
  isFirstLook: boolean,
): Diagnostic[] {
  const { adapter, file } = prepared
  const path = join(folder, 'robots.txt')
  const wanted = adapter.serves === 'file' ? file.text : undefined
  const found = isFile(path) ? readFileSync(path, 'utf8') : undefined
  const mayBeOld = isFirstLook && history !== 'emptied'
  const isForeign = found !== undefined && found !== wanted && !(mayBeOld && isEarlierOutput(prepared, path))
  if (isForeign && history === 'source') return [outputOwner(path)]

  if (wanted === undefined) rmSync(path, { force: true })
  else if (found !== wanted) replaceFile(path, wanted)
  if (wanted && mayBeOld) noteAsOurs(path, wanted)
  // A server may send a packed copy in place of the file.
  for (const copy of PACKED_ENDINGS.map((ending) => path + ending).filter(isFile)) {
    const packed = wanted && packingOf(copy)?.pack(Buffer.from(wanted))
    if (packed) replaceFile(copy, packed)
    else if (found !== wanted) rmSync(copy)
  }
  return isForeign ? [unknownWriter(adapter.site)] : []
}

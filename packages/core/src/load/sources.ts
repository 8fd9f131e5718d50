import fs from 'node:fs'

// Taken now, so that our own looks at a file are never recorded as reads.
const { statSync } = fs

/** `presence`: it only matters whether a file or a folder is there. `content`: its text or its entries matter too. */
export type Use = 'presence' | 'content'

/** A file or folder as it was just before it was read, or `outside` for what we can't look at, such as a CMS. */
export type Source = { path: string; use: Use; stamp: string } | 'outside'

const OUTSIDE_SECONDS = 5

export function stampOf(path: string, use: Use): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false })
    if (!stats) return 'missing'
    if (use === 'presence') return stats.isDirectory() ? 'folder' : 'file'
    // A copy can keep a file's size and its mtime, but not its ctime.
    return `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`
  } catch {
    return 'unreadable'
  }
}

/** All that a result rests on. */
export class Sources {
  readonly files = new Map<string, { use: Use; stamp: string }>()
  /** When to ask the outside again, on the clock of `performance.now()`. */
  expiry = Number.POSITIVE_INFINITY
  private usesOutside = false

  readonly add = (source: Source): void => {
    if (source === 'outside') this.usesOutside = true
    else if (source.use === 'content' || !this.files.has(source.path)) this.files.set(source.path, source)
  }

  include(other: Sources): void {
    for (const [path, file] of other.files) this.add({ ...file, path })
    this.expiry = Math.min(this.expiry, other.expiry)
  }

  /** Starts the clock once the result is there, so that a slow one is not old at birth. */
  finish(): void {
    if (this.usesOutside) this.expiry = Math.min(this.expiry, performance.now() + OUTSIDE_SECONDS * 1000)
  }

  isEdited(): boolean {
    for (const [path, { use, stamp }] of this.files) if (stampOf(path, use) !== stamp) return true
    return false
  }

  isStale(): boolean {
    return performance.now() >= this.expiry || this.isEdited()
  }
}

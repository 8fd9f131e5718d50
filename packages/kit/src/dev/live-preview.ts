import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { isFile } from '../files/paths.js'
import { dotenvPaths } from '../load/dotenv-files.js'
import { CONFIG_NAMES } from '../load/find-config.js'
import { type DevSite, makePreview, type Preview } from './preview.js'

/** We can't see a data file or a CMS change. This leaves the config two seconds to run, of the five that we promise. */
const MAX_AGE_MS = 3000
/** Enough for an ordinary config to run, so that an edit shows in the next page's headers. */
const PAGE_DELAY_MS = 1000

/** The last preview, made again after an edit or when it is old. */
export class LivePreview {
  private readonly site: DevSite
  private readonly files: Set<string>
  last: Preview = { errors: [] }
  private stamps = new Map<string, string>()
  private variables: string | undefined
  private expiry = 0
  private running: Promise<Preview> | undefined
  private pageDelay: Promise<void> | undefined

  constructor(site: DevSite) {
    const { root, options, dotenv, env } = site
    const configs = typeof options.config === 'string' ? [options.config] : CONFIG_NAMES
    this.site = site
    this.files = new Set([
      ...configs.map((name) => resolve(root, options.root ?? '.', name)),
      ...(dotenv ? dotenvPaths(dotenv, env) : []),
    ])
  }

  /** For /robots.txt and the inspector. A config that failed is tried again, since a missing import may be there now. */
  current = (): Promise<Preview> => this.renewIf(() => this.isOld() || this.last.errors.length > 0)

  recent = (): Promise<Preview> => this.renewIf(() => this.isOld())

  sinceLastEdit = (): Promise<Preview> => this.renewIf(() => false)

  /** A slow config doesn't hold up a page, which then gets the rules from before the edit. */
  async forPage(): Promise<Preview> {
    if (this.edits()) await Promise.race([this.sinceLastEdit(), this.pageDelay])
    return this.last
  }

  invalidate(): void {
    this.expiry = 0
  }

  private async renewIf(isWanted: () => boolean): Promise<Preview> {
    // A run that began before this call may have missed an edit. One that begins after it can't have.
    if (this.running) await this.running
    if (!this.running && (isWanted() || this.edits()))
      this.running = this.run().finally(() => {
        this.running = undefined
      })
    return this.running ?? this.last
  }

  private async run(): Promise<Preview> {
    const before = new Map([...this.files].map((file) => [file, stampOf(file)]))
    const variables = JSON.stringify(process.env)
    this.pageDelay = sleep(PAGE_DELAY_MS, undefined, { ref: false })
    this.last = await makePreview(this.site, this.last, this.files)
    this.stamps = new Map([...this.files].map((file) => [file, before.get(file) ?? stampOf(file)]))
    this.variables = variables
    this.expiry = performance.now() + MAX_AGE_MS
    return this.last
  }

  private isOld(): boolean {
    return performance.now() >= this.expiry
  }

  /** Names the edits that the config has not yet run with. It is empty if there are none, and changes with each save. */
  edits(): string {
    // Next copies an edited .env file into the process's variables some time after the edit.
    const variables = JSON.stringify(process.env)
    const files = [...this.stamps].flatMap(([file, stamp]) => (stampOf(file) === stamp ? [] : file + stampOf(file)))
    return (variables === this.variables ? '' : variables) + files.join()
  }
}

function stampOf(file: string): string {
  const stats = isFile(file) && statSync(file, { throwIfNoEntry: false })
  // A copy can keep a file's size and its mtime, but not its ctime.
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : 'missing'
}

import type { Site } from '../deliver/site.js'
import { logOf } from '../deliver/site.js'
import { reasonOf } from '../diagnostics/text.js'
import { Sources } from '../load/sources.js'
import { type Preview, previewer } from './preview.js'
import { watchSources } from './watch.js'

export interface Subscriber {
  onChange(preview: Preview): void
  /** Someone is looking, so a CMS is asked again although no request comes. */
  isOnScreen?: boolean
}

/** An editor's save is several events. */
const SETTLE_MS = 40

/** The last preview, made again when something that it rests on has changed. Requests never wait for a watcher. */
export class LivePreview {
  private readonly site: Site
  private readonly make: ReturnType<typeof previewer>
  private readonly subscribers = new Set<Subscriber>()
  private last: { preview: Preview; sources: Sources; variables: string } | undefined
  private reloading: Promise<Preview> | undefined
  private isInvalid = false
  private stopWatching: (() => void) | undefined
  private settling: NodeJS.Timeout | undefined
  private expiring: NodeJS.Timeout | undefined

  constructor(site: Site) {
    this.site = site
    this.make = previewer(site)
  }

  async current(): Promise<Preview> {
    // A reload that began before this call may have missed an edit. One that begins after it can't have.
    if (this.reloading) await this.reloading
    if (this.reloading) return this.reloading
    if (this.last && !this.isEdited() && performance.now() < this.last.sources.expiry) return this.last.preview
    this.reloading = this.reload().finally(() => {
      this.reloading = undefined
    })
    return this.reloading
  }

  invalidate(): void {
    this.isInvalid = true
    this.checkSoon()
  }

  /** Files are watched only while someone is subscribed. Gives a function that unsubscribes. */
  subscribe(subscriber: Subscriber): () => void {
    this.subscribers.add(subscriber)
    this.watch()
    return () => {
      this.subscribers.delete(subscriber)
      this.watch()
    }
  }

  private isEdited(): boolean {
    // Next copies an edited .env file into the process's variables some time after the edit.
    return this.isInvalid || !this.last || this.last.variables !== variablesNow() || this.last.sources.isEdited()
  }

  private async reload(): Promise<Preview> {
    const [before, sources, variables] = [this.last?.preview, new Sources(), variablesNow()]
    this.isInvalid = false
    this.last = undefined
    const preview = await this.make(sources)
    this.last = { preview, sources, variables }
    this.watch()
    if (preview.signature !== before?.signature) for (const { onChange } of this.subscribers) onChange(preview)
    return preview
  }

  private watch(): void {
    this.stopWatching?.()
    this.stopWatching = undefined
    clearTimeout(this.expiring)
    if (!this.last || this.subscribers.size === 0) return
    const { sources } = this.last
    this.stopWatching = watchSources(sources, () => this.checkSoon())
    if (Number.isFinite(sources.expiry) && [...this.subscribers].some(({ isOnScreen }) => isOnScreen))
      this.expiring = setTimeout(() => this.refresh(), sources.expiry - performance.now() + SETTLE_MS).unref()
    // An edit may have come before the watchers did.
    this.checkSoon()
  }

  private checkSoon(): void {
    this.settling ??= setTimeout(() => {
      this.settling = undefined
      if (this.subscribers.size > 0 && !this.reloading && this.isEdited()) this.refresh()
    }, SETTLE_MS).unref()
  }

  private refresh(): void {
    this.current().catch((error) => logOf(this.site).warn(reasonOf(error)))
  }
}

const variablesNow = (): string => JSON.stringify(process.env)

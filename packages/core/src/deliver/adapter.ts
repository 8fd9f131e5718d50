// The contract between core and an adapter. The adapter gives facts and channels, and the driver does the rest.
import type { ConfigInput } from '../config/types.js'
import type { Diagnostic } from '../diagnostics/diagnostic.js'
import type { Variables } from '../environment/platforms.js'
import type { Assets } from '../lint/rule.js'
import type { DotenvSource } from '../load/variables.js'
import type { Channel, Refusal } from './indexing/planner.js'

/** The options of every adapter. */
export interface AdapterOptions {
  /** A config, or the path of one. Defaults to `robots.config.*` in the site's root. */
  config?: ConfigInput | string
  /** The environment to build. By default it is detected. */
  environment?: string
  /** The site's folder, where the framework doesn't say. */
  root?: string
}

export interface Logger {
  info(text: string): void
  warn(text: string): void
}

/** What the framework knows about the site before it builds. */
export interface Site {
  root: string
  options: AdapterOptions
  url?: string
  base?: string
  /** The tool knows no base path, so that of the config's `site` stands for it. */
  isBaseInUrl?: boolean
  mode?: string
  env: Variables
  dotenv?: DotenvSource
  /** The sitemaps that the framework makes, as references from the base. Asked for only if the config lists none. */
  sitemaps?(): string[] | Promise<string[]>
  /** What its pages load from this origin. Where that is unknown, the checks go by what the rules name. */
  assets?: Assets[]
  /** Whatever else makes robots.txt. */
  owners(): Owner[] | Promise<Owner[]>
  /** Folders that are published as they are, and so must hold no robots.txt. */
  staticFolders: string[]
  /** The names of the other plugins or integrations, to tell which one wrote a file. */
  plugins?: string[]
  /** Without one, lines go to the console, marked as ours. */
  log?: Logger
}

/** A route is named by its file. */
export type Owner = { route: string } | { tool: string; fix: string }

export interface Adapter {
  site: Site
  /** A file in the output; a route that serves the policy; or a route that compiles the config itself. */
  serves: 'file' | 'route' | 'config'
  server?: Server
  /** The process has loaded the config before. */
  isRebuild?: boolean
  /** A static folder may be the output too, and so hold our file from an earlier build. */
  mayBuildInPlace?: boolean
  /** Warnings stop the build. */
  isStrict?: boolean
}

/** The part of a site that is answered by code. */
export interface Server {
  channel: Channel
  /** The URLs, as patterns, whose indexing rules the build fixes. */
  bakedPaths: string[]
  /** Files that the platform serves by itself, out of the channel's reach. We can't add to this folder. */
  cdnFolder?: string
  /** Whether the server reads the `.env` files too. */
  readsDotenv?: boolean
  /** How to have a config function called for each request. */
  perRequestFix: string
}

/** What a framework knows of the URLs that it answers. Paths are encoded, and start at the origin. */
export interface Routes {
  /** Pages that are served at exactly this path. */
  pages: ReadonlySet<string>
  /** Further pages, which may have parameters, as in `/[locale]/posts/[id]`. */
  templates?: readonly string[]
  /** Files and routes that are not pages, written in the same way. */
  resources?: readonly string[]
  /** The locales that the framework's config puts in front of paths. */
  locales?: readonly string[]
  /** Whether a file, or code that could make one, answers a path. */
  serves(path: string): boolean
}

/** What answers a URL that has no file: nothing, the app's index.html, either of those two, our adapter's server, or one that we can't see. */
export type OtherUrls = 'missing' | 'app' | 'maybe-app' | 'server' | 'unknown'

export interface FolderOutput {
  kind: 'folder'
  /** The folder that is served at the base path. */
  folder: string
  /** The folder that is served at the origin's root, where that is another. */
  originFolder?: string
  /** Where the folder has been copied already. */
  copies?: string[]
  /** Pages that are served ahead of the server's channel, and are copied before we can mark them. */
  outOfReach?: { folder: string; refusal: Refusal }
  otherUrls: OtherUrls
  routes?: Routes
  /** Whether crawlers will find the file at the origin's root, despite a base path. */
  isFileAtRoot?: boolean
  /** The framework's sitemaps, where they turn out to be others than the site's facts said. */
  sitemaps?: string[]
  /** `emptied`: all in it comes from this build. `reused`: it may hold what we wrote before. `source`: it may be the user's only copy. */
  history: 'emptied' | 'reused' | 'source'
  /** `more-pages`: a step after the bundler may write pages. `watching`: the process will build again. */
  next?: 'more-pages' | 'watching'
  findings?: Diagnostic[]
}

/** A server's own build, which the adapter has read back. */
export interface ServerOutput {
  kind: 'server'
  where: string
  routes?: Routes
  /** Other owners that showed only in the result. */
  owners?: Owner[]
  findings?: Diagnostic[]
}

/** The file alone, with no pages to mark. */
export interface TextOutput {
  kind: 'text'
  where: string
  refusal: Refusal
  /** Called once all checks have passed. */
  write?(): void
}

export type Output = FolderOutput | ServerOutput | TextOutput

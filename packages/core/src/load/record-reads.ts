// Node has no list of the files that some code has read, so while it runs we listen in on `fs`.
import { AsyncLocalStorage } from 'node:async_hooks'
import { subscribe, unsubscribe } from 'node:diagnostics_channel'
import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { dirname, join, resolve, sep } from 'node:path'
import { fileURLToPath } from 'node:url'
import { type Source, stampOf, type Use } from './sources.js'

type Access = Use | 'write'
type Functions = Record<string, ((...args: unknown[]) => unknown) | undefined>

interface Recording {
  report(source: Source): void
  seen: Map<string, Use>
  written: Set<string>
  packageFiles: number
}

const ACCESS_BY_FUNCTION: Record<string, Access> = {
  readFile: 'content',
  readdir: 'content',
  opendir: 'content',
  open: 'content',
  stat: 'presence',
  lstat: 'presence',
  access: 'presence',
  exists: 'presence',
  writeFile: 'write',
  appendFile: 'write',
}
const OUTSIDE_CHANNELS = ['undici:request:create', 'http.client.request.start', 'net.client.socket', 'child_process']
/** Each is looked at on every request. An install replaces a package's first files along with the rest. */
const MOST_PACKAGE_FILES = 50
const OWN_CODE = dirname(fileURLToPath(import.meta.url)) + sep
/** Ours, and the compiled copies that jiti keeps. */
const CACHE = /[\\/]robotsmith[\\/]compiled([\\/]|$)/

const current = new AsyncLocalStorage<Recording>()
let recordings = 0
let stopListening: () => void

/** Runs `work`, and reports each file that it reads and any use of the network. Other code that runs meanwhile is left out. */
export async function recordReads<T>(report: (source: Source) => void, work: () => Promise<T>): Promise<T> {
  const recording: Recording = { report, seen: new Map(), written: new Set(), packageFiles: 0 }
  if (recordings++ === 0) stopListening = listen()
  try {
    return await current.run(recording, work)
  } finally {
    if (--recordings === 0) stopListening()
    // A config that keeps a cache in a file has not been edited by that.
    for (const path of recording.written)
      if (recording.seen.has(path)) report({ path, use: 'content', stamp: stampOf(path, 'content') })
  }
}

/** Takes whatever `fs` takes for a file. */
export function noteAccess(file: unknown, access: Access): void {
  const recording = current.getStore()
  const path = recording && pathOf(file)
  if (!recording || !path || path.startsWith(OWN_CODE) || CACHE.test(path)) return
  const { seen, written, report } = recording
  if (access === 'write') return void written.add(path)
  if (seen.get(path) === 'content' || seen.get(path) === access) return
  // A folder's own stamp tells when an entry comes or goes.
  if (access === 'presence' && seen.get(dirname(path)) === 'content') return
  if (path.includes(`${sep}node_modules${sep}`) && ++recording.packageFiles > MOST_PACKAGE_FILES) return
  seen.set(path, access)
  report({ path, use: access, stamp: stampOf(path, access) })
}

function pathOf(file: unknown): string | undefined {
  if (file instanceof URL) return file.protocol === 'file:' ? fileURLToPath(file) : undefined
  return typeof file === 'string' || Buffer.isBuffer(file) ? resolve(String(file)) : undefined
}

function noteCall(name: string, access: Access, [file, options]: unknown[]): void {
  const isOpenedToWrite = name === 'open' && typeof options === 'string' && /[wa]/.test(options)
  noteAccess(file, isOpenedToWrite ? 'write' : access)
  const folder = name === 'readdir' && Object(options).recursive && current.getStore() && pathOf(file)
  if (folder) noteFoldersIn(folder)
}

function noteFoldersIn(folder: string): void {
  if (stampOf(folder, 'presence') !== 'folder') return
  for (const entry of fs.readdirSync(folder, { withFileTypes: true }))
    if (entry.isDirectory()) noteFoldersIn(join(folder, entry.name))
}

/** Gives a function that undoes it. */
function listen(): () => void {
  const undo = Object.entries(ACCESS_BY_FUNCTION).flatMap(([name, access]) => {
    const onCall = (args: unknown[]): void => noteCall(name, access, args)
    return [wrap(fs, name, onCall), wrap(fs, `${name}Sync`, onCall), wrap(fs.promises, name, onCall)]
  })
  const noteOutside = (): void => current.getStore()?.report('outside')
  for (const channel of OUTSIDE_CHANNELS) subscribe(channel, noteOutside)
  syncBuiltinESMExports()
  return () => {
    for (const unwrap of undo) unwrap()
    for (const channel of OUTSIDE_CHANNELS) unsubscribe(channel, noteOutside)
    syncBuiltinESMExports()
    current.disable()
  }
}

function wrap(module: object, name: string, onCall: (args: unknown[]) => void): () => void {
  const functions = module as Functions
  const original = functions[name]
  if (!original) return () => {}
  const wrapped = new Proxy(original, {
    apply(target, self, args) {
      onCall(args)
      return Reflect.apply(target, self, args)
    },
  })
  functions[name] = wrapped
  return () => {
    // Another tool may have wrapped it since.
    if (functions[name] === wrapped) functions[name] = original
  }
}

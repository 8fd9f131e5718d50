// The one treatment of an output folder, for every adapter and for the command.
import { existsSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { RobotsError } from '@robotsmith/core/diagnostics'
import { differingByDomain } from '../channels/domains.js'
import { withServiceWorkersUpdated } from '../channels/service-workers.js'
import { writeWebServer } from '../channels/web-servers/write.js'
import { checkBuild } from '../checks/sources/build.js'
import { type BuiltFile, builtFiles, servedNames } from '../files/built.js'
import { isFile } from '../files/paths.js'
import { isOurFile, putRobotsFile, signed } from '../files/robots-file.js'
import { replaceFile } from '../files/write.js'
import { outputOwner, unknownWriter } from '../site/owners.js'
import type { Prepared } from '../site/prepare.js'
import { failOnErrors } from '../site/report.js'
import type { Routes } from '../site/routes.js'
import type { Folder } from '../site/site.js'
import { atExit } from './at-exit.js'
import { checkLateFiles, type Marked, markFolder } from './mark.js'
import { type MarkingPlan, planMarks, type Serving } from './plan-marks.js'

/** `serverLine` is for the log, if the config has a `webServer`. */
type Written = Marked & { files: BuiltFile[]; serverLine?: string }

export interface FolderWriter {
  /**
   * Stops if a folder holds a robots.txt that isn't ours. Call it before the build writes there: a file that turns up
   * later is then known to come from another plugin, and gives way to ours.
   */
  claim(path: string): void
  /** Writes robots.txt and marks the pages, and checks at exit that they still hold. It logs nothing. */
  write(folder: Folder, routes?: Routes): Written
  /** Gives the folder what `write` will, for a tool that is about to measure its files. `write` reports the findings. */
  writeEarly(folder: Folder): void
  /** The error for a robots.txt that another plugin has put into a bundle. */
  rivalError(): RobotsError
}

/** A file's time comes from a clock that may be a few ticks behind ours. */
const CLOCK_LAG_MILLISECONDS = 20

export function folderWriter(prepared: Prepared, serving: Serving): FolderWriter {
  const text = prepared.servedFrom === 'file' ? signed(prepared.file.text) : undefined
  const claimed = new Set<string>()
  const rivalError = (): RobotsError => new RobotsError([unknownWriter(prepared.site)])

  const isForeign = (path: string): boolean => isFile(path) && !isOurFile(prepared, path)

  const claim = (folder: string): void => {
    const path = resolve(folder, 'robots.txt')
    if (!claimed.has(path) && isForeign(path)) throw new RobotsError([outputOwner(path)])
    claimed.add(path)
  }
  const putFile = (folder: string): void => {
    claim(folder)
    const path = join(folder, 'robots.txt')
    const isRival = isForeign(path)
    // Even where it has the same text, since its time tells an earlier build's check at exit that we came later.
    if (text) replaceFile(path, text)
    putRobotsFile(path, text)
    if (isRival) throw rivalError()
  }

  const planFor = (folder: Folder, files: BuiltFile[]): MarkingPlan => {
    // A file has one set of tags, so a server that follows `domains` can't give it a rule for only some of them.
    if (prepared.servedFrom !== 'file')
      failOnErrors(prepared, differingByDomain(prepared.config, serving.environment, files))
    return planMarks(prepared, serving, folder, files)
  }
  const writeFiles = (folder: Folder): Written => {
    const { path, originPath = path } = folder
    putFile(originPath)
    const serverLine = writeWebServer(prepared, originPath)
    const files = builtFiles(path, prepared.facts.base)
    const marked = withServiceWorkersUpdated(path, files, (ours) => markFolder(prepared, planFor(folder, ours)))
    return { ...marked, serverLine, files }
  }

  /** Fails the process if another tool has undone our work by then. It only reads. */
  const checkAtExit = (folder: Folder, files: BuiltFile[]): void => {
    const { path, originPath = path } = folder
    const robotsFile = join(originPath, 'robots.txt')
    const timeOfFile = (): number | undefined => statSync(robotsFile, { throwIfNoEntry: false })?.mtimeMs
    const writtenAt = timeOfFile()
    const since = Date.now() - CLOCK_LAG_MILLISECONDS
    const known = new Set(files.flatMap(({ versions }) => versions))
    const isChanged = (name: string): boolean =>
      !known.has(name) || (statSync(`${path}/${name}`, { throwIfNoEntry: false })?.ctimeMs ?? 0) >= since

    atExit(path, (hasFailed) => {
      if (hasFailed || !existsSync(path)) return
      if (isForeign(robotsFile)) throw rivalError()
      // A later build of ours has written the folder, perhaps for another environment.
      if (isFile(robotsFile) && timeOfFile() !== writtenAt) return
      const names = servedNames(path)
      const changed = new Set(names.filter(isChanged))
      if (changed.size === 0 && names.length === known.size) return
      const isLate = ({ versions }: BuiltFile): boolean => versions.some((name) => changed.has(name))
      const plan = planFor(folder, builtFiles(path, prepared.facts.base))
      failOnErrors(prepared, checkLateFiles(prepared, plan, isLate))
    })
  }

  const write = (folder: Folder, routes?: Routes): Written => {
    const written = writeFiles(folder)
    const findings = failOnErrors(prepared, [
      ...written.findings,
      ...checkBuild(prepared, routes, folder, written.files),
    ])
    checkAtExit(folder, written.files)
    return { ...written, findings }
  }
  return { claim, write, writeEarly: writeFiles, rivalError }
}

// Runs Vercel's Next builder in the current folder, and writes a `.vercel/output` that needs nothing else.
import { cpSync, globSync, mkdirSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename, dirname, extname, join, resolve } from 'node:path'
import { readJson } from './cdn.js'

const require = createRequire(resolve('package.json'))
const { download } = require('@vercel/build-utils')
const output = resolve('.vercel/output')

function writeJson(path, value) {
  mkdirSync(dirname(join(output, path)), { recursive: true })
  writeFileSync(join(output, path), JSON.stringify(value))
}

/** The adapter writes the output itself, but its functions only list the project's files that they need. */
function collectAdapterOutput(folder) {
  cpSync(folder, output, { recursive: true, verbatimSymlinks: true })
  for (const settings of globSync(join(output, 'functions/**/.vc-config.json')))
    for (const [name, source] of Object.entries(readJson(settings).filePathMap ?? {}))
      cpSync(source, join(dirname(settings), name), { recursive: true, verbatimSymlinks: true })
}

async function writeFunction(name, { files, handler, environment }) {
  await download(files, join(output, `functions/${name}.func`))
  writeJson(`functions/${name}.func/.vc-config.json`, { handler, environment })
}

async function writePrerender(name, { lambda, fallback, initialStatus, initialHeaders }) {
  if (!fallback) return writeFunction(name, lambda)
  const file = `${name}.prerender-fallback${extname(fallback.fsPath)}`
  await download({ [file]: fallback }, join(output, 'functions'))
  writeJson(`functions/${name}.prerender-config.json`, { fallback: basename(file), initialStatus, initialHeaders })
}

/** The classic builder returns objects, which the Vercel CLI would write. */
async function writeClassicOutput({ routes, output: entries }) {
  const overrides = {}
  for (const [name, entry] of Object.entries(entries)) {
    if (entry.type === 'Lambda') await writeFunction(name, entry)
    else if (entry.type === 'Prerender') await writePrerender(name, entry)
    else {
      await download({ [name]: entry }, join(output, 'static'))
      overrides[name] = { contentType: entry.contentType }
    }
  }
  writeJson('config.json', { version: 3, routes, overrides })
}

const result = await require('@vercel/next').build({
  files: {},
  entrypoint: 'package.json',
  workPath: process.cwd(),
  repoRootPath: process.cwd(),
  config: { installCommand: '', buildCommand: 'next build' },
  meta: { skipDownload: true },
})
if (Boolean(result.buildOutputPath) !== Boolean(process.env.NEXT_ENABLE_ADAPTER))
  throw new Error('The builder did not run in the mode that NEXT_ENABLE_ADAPTER asks for.')
if (result.buildOutputPath) collectAdapterOutput(result.buildOutputPath)
else await writeClassicOutput(result)

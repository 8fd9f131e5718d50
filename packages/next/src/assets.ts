import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Assets, assetsIn, NEXT_IMAGE, NEXT_STATIC } from '@robotsmith/core/lint'
import { isFile } from '@robotsmith/kit'
import type { NextConfig } from 'next'

export function assetsOf(config: NextConfig, pagesFolder: string): Assets[] {
  const { basePath = '', assetPrefix, deploymentId, images = {}, output } = config
  const id = deploymentId || process.env.NEXT_DEPLOYMENT_ID
  const samples = NEXT_STATIC.map((file) => (id ? `${file}?dpl=${encodeURIComponent(id)}` : file))
  const { unoptimized, loader = 'default', loaderFile, path = '/_next/image' } = images
  const hasOptimizer =
    output !== 'export' && !unoptimized && loader === 'default' && !loaderFile && path === '/_next/image'
  return [
    ...assetsIn([assetPrefix || basePath, '_next/static'], samples),
    ...(loadsData(pagesFolder) ? assetsIn([basePath, '_next/data'], ['x/x.json']) : []),
    ...(hasOptimizer ? [{ prefix: encodeURI(basePath) + path, samples: NEXT_IMAGE }] : []),
  ]
}

/** The Pages Router fetches the props of a page that has one of these functions. The App Router has no such URLs. */
function loadsData(folder: string): boolean {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : []
  return names
    .filter((name) => /\.([cm]?[jt]sx?|mdx)$/.test(name) && !/^api[\\/]/.test(name))
    .map((name) => join(folder, name))
    .some((path) => isFile(path) && /\bget(Static|ServerSide)Props\b/.test(readFileSync(path, 'utf8')))
}

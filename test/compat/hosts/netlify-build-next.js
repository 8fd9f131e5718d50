// Runs `next build` in the current folder between the hooks of Netlify's plugin, up to the point of the upload.
import { execSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'

const plugin = await import(pathToFileURL(createRequire(resolve('package.json')).resolve('@netlify/plugin-nextjs')))

function failBuild(message, details) {
  throw new Error(message, { cause: details?.error })
}

const options = {
  constants: { IS_LOCAL: true, PUBLISH_DIR: '.next', NETLIFY_BUILD_VERSION: '35.0.0' },
  netlifyConfig: { redirects: [], headers: [], images: { remote_images: [] } },
  utils: { build: { failBuild } },
}

await plugin.onPreBuild(options)
execSync('next build', { stdio: 'inherit' })
await plugin.onBuild(options)
// This replaces the publish folder's contents with the files for the CDN.
await plugin.onPostBuild(options)

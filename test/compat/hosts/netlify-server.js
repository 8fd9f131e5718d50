// Stands in for Netlify: the published files first, and then the function. It doesn't read `_headers`.
// Usage: node netlify-server.js PUBLISH_FOLDER FUNCTION_FILE
import { once } from 'node:events'
import { dirname, join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { fileResponse, findFile, isFile, listen } from './cdn.js'

const [published, functionFile] = process.argv.slice(2).map((path) => resolve(path))
const blobs = resolve('.netlify/deploy/v1/blobs/deploy')

// Next's function reads prerendered answers from Netlify Blobs. This store has the build's, and forgets any write.
const store = listen((request, { method }) => {
  if (method !== 'GET') return new Response()
  const file = join(blobs, decodeURIComponent(new URL(request.url).pathname.split('/').at(-1)))
  return isFile(file) ? fileResponse(file) : new Response(null, { status: 404 })
}, 0)
await once(store, 'listening')

const storeUrl = `http://127.0.0.1:${store.address().port}`
const context = { account: { id: 'shop' }, site: { id: 'shop' }, deploy: { id: '0'.repeat(24) }, waitUntil() {} }
process.env.NETLIFY_BLOBS_CONTEXT = btoa(
  JSON.stringify({
    siteID: context.site.id,
    deployID: context.deploy.id,
    token: 'dummy',
    primaryRegion: 'us-east-1',
    edgeURL: storeUrl,
    uncachedEdgeURL: storeUrl,
  }),
)

process.chdir(dirname(functionFile))
const { default: handler, config } = await import(pathToFileURL(functionFile))
if (!config.preferStatic) throw new Error('This function comes before the published files, which is not modelled here.')

listen((request) => {
  const file = findFile(published, new URL(request.url).pathname)
  return file ? fileResponse(file) : handler(request, context)
})

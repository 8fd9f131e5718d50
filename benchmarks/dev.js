import { once } from 'node:events'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { Agent, get } from 'node:http'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import robots from 'robotsmith/vite'
import { createServer } from 'vite'
import { medians, ms, record } from './measure.js'

const FILES = {
  'package.json': '{ "type": "module" }',
  '.env': 'SITE=https://shop.example',
  'paths.ts': "export const paths: string[] = ['/basket/', '/search/']",
  'robots.config.ts': `import { defineConfig } from 'robotsmith'
    import { paths } from './paths'
    export default defineConfig({ disallow: paths, noindex: '/thanks/', block: '@ai-training' })`,
  'public/static.txt': 'User-agent: *\nDisallow: /basket/\n',
}

export async function run() {
  // Inside the repository, the config can import the package.
  const parent = fileURLToPath(new URL('../.tmp', import.meta.url))
  mkdirSync(parent, { recursive: true })
  const root = mkdtempSync(join(parent, 'bench-'))
  for (const [name, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(root, name)), { recursive: true })
    writeFileSync(join(root, name), text)
  }
  await requests(root).finally(() => rmSync(root, { recursive: true }))
}

async function requests(root) {
  const start = async (plugins) =>
    (await createServer({ root, plugins, logLevel: 'error', server: { host: '127.0.0.1' } })).listen()
  const servers = [await start([robots()]), await start([])]
  const [ours, bare] = servers
  const agent = new Agent({ keepAlive: true })
  const ask = (server, path) => async () => {
    const [response] = await once(get(new URL(path, server.resolvedUrls.local[0]), { agent }), 'response')
    await response.toArray()
    if (response.statusCode !== 200) throw new Error(`${path} answered ${response.statusCode}.`)
  }
  const compare = async (work, ...tasks) => {
    const [first, second] = await medians(...tasks)
    record(work, first / second, '×', { most: 3 }, ms(first, second))
  }
  try {
    await compare(
      'dev /robots.txt with no edit, over a static file',
      ask(ours, '/robots.txt'),
      ask(ours, '/static.txt'),
    )
    // The static file waits for our check too, which the first row can't show.
    await compare('a dev static file, over one without the plugin', ask(ours, '/static.txt'), ask(bare, '/static.txt'))
  } finally {
    agent.destroy()
    await Promise.all(servers.map((server) => server.close()))
  }
}

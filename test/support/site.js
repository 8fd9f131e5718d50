import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createServer, get } from 'node:http'
import { delimiter, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, onTestFinished, vi } from 'vitest'

export const repository = fileURLToPath(new URL('../..', import.meta.url))
export const cli = `node "${join(repository, 'packages/core/dist/cli.js')}"`

/** None of the variables by which CI or a host would decide the environment. */
const cleanEnv = {
  PATH: [join(repository, 'node_modules/.bin'), process.env.PATH].join(delimiter),
  HOME: process.env.HOME,
  NO_COLOR: '1',
  TURBO_TELEMETRY_DISABLED: '1',
  NUXT_TELEMETRY_DISABLED: '1',
  NX_DAEMON: 'false',
  NEXT_TELEMETRY_DISABLED: '1',
  ASTRO_TELEMETRY_DISABLED: '1',
  ASTRO_DISABLE_UPDATE_CHECK: 'true',
}

export const configOf = (config) =>
  `import { defineConfig } from 'robotsmith'\nexport default defineConfig(${JSON.stringify(config)})\n`

/** A folder of files for the current test. By default it is inside the repository, and so sees its packages. */
export function createSite(files, { parent = join(repository, '.tmp'), prefix = 'site-', env: ownEnv } = {}) {
  mkdirSync(parent, { recursive: true })
  const root = mkdtempSync(join(parent, prefix))
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }))

  const start = (command, env) => {
    const child = spawn(command, { shell: true, cwd: root, env: { ...cleanEnv, ...ownEnv, ...env }, detached: true })
    const seen = { stdout: '', stderr: '', output: '' }
    for (const name of ['stdout', 'stderr'])
      child[name].setEncoding('utf8').on('data', (text) => {
        seen[name] += text
        seen.output += text
      })
    child.stdin.end()
    const ended = once(child, 'close').then(([status]) => ({ status, ...seen }))
    const stop = async (signal) => {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, signal)
      await ended
    }
    onTestFinished(() => stop('SIGKILL'))
    return { child, seen, ended, stop }
  }

  const site = {
    root,
    has: (name) => existsSync(join(root, name)),
    read: (name, encoding = 'utf8') => readFileSync(join(root, name), encoding),
    write(name, content) {
      if (content === null) return rmSync(join(root, name), { force: true })
      mkdirSync(dirname(join(root, name)), { recursive: true })
      writeFileSync(join(root, name), content)
    },
    run: (command, env) => start(command, env).ended,
    async succeed(command, env) {
      const result = await site.run(command, env)
      expect(result.status, `${command}\n${result.output}`).toBe(0)
      return result
    },
    /** Runs a command that must fail, and gives what it printed. */
    async fail(command, env) {
      const { status, output } = await site.run(command, env)
      expect(status, `${command}\n${output}`).not.toBe(0)
      return output
    },
    /** Starts a server for one request. */
    async ask(command, path) {
      const server = await site.serve(command)
      return server.get(path).finally(() => server.stop('SIGTERM'))
    },
    /** Starts a server that listens on $PORT. */
    async serve(command, env) {
      const port = await freePort()
      const { child, seen, stop } = start(command, { ...env, PORT: String(port) })
      await vi.waitFor(() => child.exitCode !== null || request(port, '/robots.txt'), {
        timeout: 120_000,
        interval: 200,
      })
      expect(child.exitCode, seen.output).toBe(null)
      return {
        origin: `http://127.0.0.1:${port}`,
        stop,
        log: () => seen.output,
        get: (path, headers) => request(port, path, headers),
        robots: async (headers) => (await request(port, '/robots.txt', headers)).text,
      }
    },
  }
  for (const [name, content] of Object.entries({ 'package.json': '{ "type": "module" }', ...files }))
    site.write(name, content)
  return site
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

/** Unlike fetch, this can set Host. It follows redirects on the same server. */
async function request(port, path, headers) {
  const [response] = await once(get({ host: '127.0.0.1', port, path, headers, agent: false }), 'response')
  const text = Buffer.concat(await response.toArray()).toString()
  const { location } = response.headers
  if (location) return request(port, new URL(location, 'http://127.0.0.1').pathname, headers)
  return { status: response.statusCode, headers: response.headers, text }
}

/** A server on loopback for the current test. Gives its origin. */
export async function mockServer(listener) {
  const server = createServer(listener).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => {
    server.close()
    server.closeAllConnections()
  })
  return `http://127.0.0.1:${server.address().port}`
}

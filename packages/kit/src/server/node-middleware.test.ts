import { once } from 'node:events'
import { createServer, get } from 'node:http'
import { expect, test } from 'vitest'
import { createNodeMiddleware } from './node-middleware.js'

const robots = createNodeMiddleware({ noindex: true }, { env: {} })

async function answerOf(respond) {
  const server = createServer((request, response) => robots(request, response, () => respond(response).end()))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const [answer] = await once(get({ host: '127.0.0.1', port: server.address().port, agent: false }), 'response')
  server.close()
  return answer.resume()
}

const PAIRS = [
  ['Set-Cookie', 'a=1'],
  ['X-Robots-Tag', 'nofollow'],
  ['set-cookie', ['b=2', 'c=3']],
]

test.each([
  ['pairs', PAIRS],
  ['a flat list', PAIRS.flat()],
  ['an object', Object.fromEntries(PAIRS)],
])('no header is lost from %s', async (_, given) => {
  for (const statusText of [[], [undefined], ['Fine']]) {
    const { headers, statusMessage } = await answerOf((response) => response.writeHead(200, ...statusText, given))
    expect(headers).toMatchObject({ 'set-cookie': ['a=1', 'b=2', 'c=3'], 'x-robots-tag': 'noindex, nofollow' })
    expect(statusMessage).toBe(statusText[0] ?? 'OK')
  }
})

test('a header that was set before stays, unless writeHead names it', async () => {
  const { headers } = await answerOf((response) =>
    response.setHeader('a', 'old').setHeader('b', 'old').writeHead(200, ['b', '1', 'b', '2']),
  )
  expect([headers.a, headers.b]).toEqual(['old', '1, 2'])
})

test('a mistake in the config is thrown at once', () => {
  expect(() => createNodeMiddleware({ noindx: true })).toThrow('noindex')
})

test.each(['/a', '/robots.txt'])('%s is left alone once the host has answered it', async (url) => {
  const slow = createNodeMiddleware(async () => ({ noindex: true }), { env: {} })
  const calls = []
  const response = {
    headersSent: true,
    writableEnded: true,
    writeHead: () => calls.push('writeHead'),
    end: () => calls.push('end'),
  }
  slow({ url, headers: {} }, response, () => calls.push('next'))
  await new Promise((done) => slow({ url: '/b', headers: {} }, { writeHead() {} }, done))
  await new Promise((done) => setTimeout(done, 50))
  expect(calls).toEqual([])
})

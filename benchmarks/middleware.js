import { readFileSync } from 'node:fs'
import { isbot } from 'isbot'
import robotsParser from 'robots-parser'
import { createMiddleware, generate } from 'robotsmith'
import { medians, ms, record } from './measure.js'
import { headersOf, requestsWith, rulesOf } from './workloads.js'

const config = { ...rulesOf(20), noindex: '/thanks', block: '@ai-training' }
const page = () => new Response('<!doctype html>')

export async function run() {
  await againstByHand('made-up', headersOf(1000), 0)
  // Code by hand knows fewer ways in which a crawler gives its name, so some answers for real headers differ.
  const file = process.env.ROBOTS_HEADERS
  if (file) await againstByHand('real', readFileSync(file, 'utf8').split(/\r?\n/).filter(Boolean), 0.25)
  await withFunction()
}

/** What a site would write without us. */
function byHand() {
  const file = robotsParser('https://shop.example/robots.txt', generate(config, { env: {} }).text)
  return async (request, next) => {
    const header = request.headers.get('user-agent') ?? ''
    const name = isbot(header) && /\w+bot(?=\/)/i.exec(header)?.[0]
    if (name && name !== 'Googlebot' && file.isDisallowed(request.url, name))
      return new Response('Not allowed.\n', { status: 403, headers: { 'cache-control': 'no-store' } })
    const response = await next()
    if (new URL(request.url).pathname.startsWith('/thanks')) response.headers.set('x-robots-tag', 'noindex')
    return response
  }
}

/** Times only the requests on which the two agree. */
async function againstByHand(name, headers, mayDiffer) {
  const [ours, theirs] = [createMiddleware(config, { env: {}, enforce: '@ai' }), byHand()]
  const answerOf = async (middleware, request) => {
    const response = await middleware(request, page)
    return `${response.status} ${response.headers.get('x-robots-tag')}`
  }
  const agreed = []
  for (const request of requestsWith(headers))
    if ((await answerOf(ours, request)) === (await answerOf(theirs, request))) agreed.push(request)
  if (agreed.length < headers.length * (1 - mayDiffer))
    throw new Error('The two disagree, so their speeds say nothing.')

  const serving = (middleware) => async () => {
    const responses = []
    for (const request of agreed) responses.push(await middleware(request, page))
    return responses
  }
  const [own, other] = await medians(...[ours, theirs, async (_, next) => next()].map(serving))
  const detail = `${ms(own, other)}, ${agreed.length} of ${headers.length} requests`
  record(`what the middleware adds, ${name} headers`, own / other, '× the time', { most: 2, aim: 1 }, detail)
}

async function withFunction() {
  const [response, request] = [page(), new Request('https://shop.example/about')]
  const [fromFunction, fromObject] = [async () => config, config].map((each) => createMiddleware(each, { env: {} }))
  const [own, other] = await medians(
    async () => await fromFunction(request, () => response),
    async () => await fromObject(request, () => response),
  )
  record('a request, config function against object', own / other, '× the time', { most: 2 }, ms(own, other))
}

import { isbot } from 'isbot'
import robotsParser from 'robots-parser'
import { createMiddleware, generate } from 'robotsmith'
import { medians, ms, record } from './measure.js'
import { requestsOf, rulesOf } from './workloads.js'

const config = { ...rulesOf(20), noindex: '/thanks', block: '@ai-training' }
const page = () => new Response('<!doctype html>')

export async function run() {
  await againstByHand()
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

async function againstByHand() {
  const requests = requestsOf(1000)
  const serving = (middleware) => async () => {
    const responses = []
    for (const request of requests) responses.push(await middleware(request, page))
    return responses
  }
  const ours = serving(createMiddleware(config, { env: {}, enforce: '@ai' }))
  const [theirs, bare] = [byHand(), async (_, next) => next()].map(serving)
  const answers = async (task) =>
    (await task()).map(({ status, headers }) => `${status} ${headers.get('x-robots-tag')}`)
  if (String(await answers(ours)) !== String(await answers(theirs)))
    throw new Error('The two disagree, so their speeds say nothing.')
  const [own, other] = await medians(ours, theirs, bare)
  record('what the middleware adds, against by hand', own / other, '× the time', { most: 2 }, ms(own, other))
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

import { isNoindex } from 'virtual:robotsmith'
import type { MiddlewareHandler } from 'astro'

export const onRequest: MiddlewareHandler = async (context, next) => {
  const response = await next()
  if (context.isPrerendered || !(await isNoindex(context.request))) return response
  // The headers of a redirect, or of a fetched response, can't be changed in place.
  const marked = new Response(response.body, response)
  marked.headers.append('X-Robots-Tag', 'noindex')
  return marked
}

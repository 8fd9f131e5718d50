import { options, source } from 'virtual:robotsmith'
import type { MiddlewareHandler } from 'astro'
import { pageMarker } from 'robotsmith/internal/runtime'

const mark = pageMarker(source, options.trustProxy)

export const onRequest: MiddlewareHandler = (context, next) =>
  context.isPrerendered ? next() : mark(context.request, () => next())

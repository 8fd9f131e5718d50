import { options, source } from 'virtual:robotsmith'
import type { APIRoute } from 'astro'
import { fileHandler } from 'robotsmith/internal/runtime'

const respond = fileHandler(source, options.trustProxy)

export const prerender = false
export const ALL: APIRoute = ({ request }) => respond(request)

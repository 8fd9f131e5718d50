import { respond } from 'virtual:robotsmith'
import type { APIRoute } from 'astro'

export const prerender = false
export const ALL: APIRoute = ({ request }) => respond(request)

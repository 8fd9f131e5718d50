// The URLs that frameworks load. An adapter says where its build puts them, and a file's text can only suggest it.
import { encodePattern } from '../protocol/encoding.js'
import type { Assets } from './rule.js'

const SCRIPT_AND_STYLE = ['x.js', 'x.css']
export const NEXT_STATIC = ['chunks/x.js', 'chunks/x.css', 'css/x.css']
export const NEXT_IMAGE = ['?url=%2Fx&w=640&q=75']

/** The assets of a folder, given as the parts of its URL. This file has no say over those on another host. */
export function assetsIn(parts: [string, ...string[]], samples = SCRIPT_AND_STYLE): Assets[] {
  if (/^([a-z]+:)?\/\//i.test(parts[0])) return []
  const segments = parts.flatMap((part) => part.split('/')).filter((segment) => segment && segment !== '.')
  return [{ prefix: encodePattern(['', ...segments, ''].join('/')), samples }]
}

/** Each framework's defaults, with a `sign`: the text in a rule which shows that the site uses that framework. */
export const USUAL_ASSETS: readonly (Assets & { sign: RegExp })[] = [
  { prefix: '/_next/static/', samples: NEXT_STATIC, sign: /[/*]_next([/*]|$)/ },
  { prefix: '/_next/image', samples: NEXT_IMAGE, sign: /[/*]_next([/*]|$)/ },
  { prefix: '/_astro/', samples: SCRIPT_AND_STYLE, sign: /[/*]_astro([/*]|$)/ },
  { prefix: '/_nuxt/', samples: SCRIPT_AND_STYLE, sign: /[/*]_nuxt([/*]|$)/ },
  { prefix: '/_app/immutable/', samples: SCRIPT_AND_STYLE, sign: /^\/_app([/*]|$)/ },
  { prefix: '/assets/js/', samples: ['x.js'], sign: /^[/*]+assets(\/js)?[/*]*$/ },
  { prefix: '/assets/css/', samples: ['x.css'], sign: /^[/*]+assets(\/css)?[/*]*$/ },
]

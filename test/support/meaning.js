// What indexing rules mean. Every channel is tested against this table, and the pure ones against the middleware too.
import fc from 'fast-check'
import { fits } from './model.js'

/** Each row has a config, the URLs that it makes noindex, and URLs that come close and stay listed. */
export const MEANINGS = {
  paths: {
    config: {
      noindex: ['/thanks$', '/*.pdf$', '/caf\u00e9/', '/m*n*o', '/shop/$'],
      indexing: [
        { paths: '/members/', except: ['/members/join$', '/members/help/'], noindex: true },
        { paths: '/members/help/old', noindex: true },
      ],
    },
    noindex: [
      '/thanks',
      '/thanks?order=7',
      '/thanks/',
      '/shop',
      '/shop/',
      '/files/a.pdf',
      '/files/a.pdf?download',
      '/caf%C3%A9/menu',
      '/m1n2o',
      '/members/anna',
      '/members/joined',
      '/members/anna?from=/members/help/',
      '/members/help/old',
    ],
    listed: [
      '/',
      '/thanksgiving',
      '/view?file=a.pdf',
      '/m?n=o',
      '/members/join',
      '/members/join?from=mail',
      '/members/join/',
      '/members',
      '/shop/shoes',
      '/members/help/fees',
    ],
  },
  queries: {
    config: {
      noindex: '/*sort=',
      indexing: [
        { paths: '/shoes?', except: '/*?page=', noindex: true },
        { paths: '/drafts/', except: '/*?public', noindex: true },
      ],
    },
    noindex: ['/?sort=up', '/shoes?colour=red', '/shoes?page=2&sort=up', '/drafts/a', '/drafts/a?private'],
    listed: ['/', '/shoes', '/shoes?page=2', '/hats?colour=red', '/drafts/a?public'],
  },
}

/** The URLs of a row that a channel makes noindex, in the order of its `noindex` list if the channel is right. */
export async function noindexedBy(isNoindex, { noindex, listed }) {
  const found = []
  for (const url of [...noindex, ...listed]) if (await isNoindex(url)) found.push(url)
  return found
}

const spell = (letters, maxLength) =>
  fc.array(fc.constantFrom(...letters), { maxLength }).map((parts) => parts.join(''))

const pattern = fc
  .tuple(
    fc.constantFrom('/', '/', '/', '*'),
    spell(['a', 'b', '/', '*'], 3),
    fc.constantFrom('', '', '', '', '$', '$', '?', '?a', '*a='),
  )
  .map((parts) => parts.join(''))
  .filter((text) => !/^\/?\*+\$$/.test(text))

/** Small lists of rules, as the config's reader gives them. */
export const indexingRules = fc.array(
  fc.record({
    pattern,
    except: fc.option(fc.array(pattern, { minLength: 1, maxLength: 2 }), { nil: undefined, freq: 2 }),
    directives: fc.constantFrom(['noindex'], ['noindex'], ['nofollow'], ['nosnippet']),
  }),
  { maxLength: 4 },
)

const names = ['', 'a', 'b', 'ab', 'ba']
export const SMALL_PATHS = names.flatMap((first) => [
  `/${first}`,
  ...(first ? names.map((second) => `/${first}/${second}`) : []),
])
export const SMALL_URLS = SMALL_PATHS.flatMap((path) => ['', '?a', '?b', '?a=b', '?b=/a'].map((query) => path + query))

/** Whether the pattern of an indexing rule matches a path. One that ends in `$` does so with a final slash or without. */
export function fitsPath(pattern, path) {
  const [, stem] = /^(.*[^*/])\/?\$$/.exec(pattern) ?? []
  return stem ? fits(`${stem}$`, path) || fits(`${stem}/$`, path) : fits(pattern, path)
}

// Slow, plain readings of the rules, which share no code with the product.
import fc from 'fast-check'

/** How many cases a property test tries. `npm run test:unit` tries the first tenth, to stay quick. */
export const runs = (count) => (import.meta.env.MODE === 'unit' ? count / 10 : count)

const regexes = new Map()

export function fits(pattern, path) {
  if (!regexes.has(pattern)) regexes.set(pattern, regexOf(pattern))
  return pattern !== '' && regexes.get(pattern).test(path)
}

function regexOf(pattern) {
  const isAnchored = pattern.endsWith('$')
  const parts = (isAnchored ? pattern.slice(0, -1) : pattern).split('*').map((part) => part.replace(/\W/g, '\\$&'))
  return new RegExp(`^${parts.join('.*')}${isAnchored ? '$' : ''}`)
}

/** The longest match decides, and an allow wins a tie. */
export function allows(rules, path) {
  const longest = (type) =>
    Math.max(
      0,
      ...rules.filter((rule) => rule.type === type && fits(rule.pattern, path)).map(({ pattern }) => pattern.length),
    )
  return longest('allow') >= longest('disallow')
}

const spell = (letters, maxLength) =>
  fc.array(fc.constantFrom(...letters), { maxLength }).map((parts) => parts.join(''))

export const patterns = fc
  .tuple(fc.constantFrom('/', '/', '/', '*'), spell(['a', 'b', '/', '*', '$'], 4))
  .map((parts) => parts.join(''))
  .filter((pattern) => !/^\/?\*+\$$/.test(pattern))

/** Every path of up to `length` letters after the slash. */
export function pathsUpTo(length, letters = ['a', 'b', '/', '$', 'z']) {
  return length === 0
    ? ['/']
    : ['/', ...pathsUpTo(length - 1, letters).flatMap((path) => letters.map((letter) => path + letter))]
}

/** Small, untidy files over a few crawlers. */
export const files = fc
  .array(
    fc.oneof(
      fc
        .constantFrom('*', '*', 'FooBot', 'foobot/2', 'Googlebot', 'Googlebot-Image', 'AdsBot-Google', 'Foo2')
        .map((name) => `User-agent: ${name}`),
      patterns.map((pattern) => `Disallow: ${pattern}`),
      patterns.map((pattern) => `Allow: ${pattern}`),
      fc.constantFrom(
        'Disallow:',
        'Disallow: /',
        'Disallow: /*$',
        'Allow: /a/index.html',
        'Disallow: a',
        'Crawl-delay: 2',
        '# note',
      ),
    ),
    { maxLength: 14, size: 'max' },
  )
  .map((lines) => ['User-agent: *', ...lines].join('\n'))

export const AGENTS = ['Other', 'FooBot', 'Foo', 'Foo2', 'Googlebot', 'Googlebot-Image', 'Applebot', 'AdsBot-Google']

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { allows, fits, pathsUpTo, patterns, runs } from '../../../../test/support/model.js'
import { parse } from '../protocol/parse.js'
import { generate, generateInFull } from './generate.js'

// What reaches each crawler after the shared rules, in order, as docs/config.md has it.
const REACHED_BY = {
  Other: [],
  FooBot: ['FooBot'],
  GPTBot: ['@ai', '@ai-training', 'GPTBot'],
  'OAI-SearchBot': ['@ai'],
  Googlebot: ['Googlebot'],
  'Googlebot-Image': ['Googlebot', 'Googlebot-Image'],
}
const PATHS = pathsUpTo(3)

const names = fc.constantFrom('@ai', '@ai-training', 'GPTBot', 'FooBot', 'Googlebot', 'Googlebot-Image')
const paths = fc.array(fc.oneof(patterns, fc.constantFrom('/', '/a', '/a*', '/a/')), { maxLength: 2 })
const groups = fc.record({
  userAgent: fc.oneof(names, names, fc.constant('*')),
  allow: paths,
  disallow: paths,
  inherit: fc.constantFrom(true, true, true, false),
})
const scopes = fc
  .record({
    allow: paths,
    disallow: paths,
    block: fc.array(names, { maxLength: 2 }),
    groups: fc.array(groups, { maxLength: 3 }),
  })
  .filter(
    (scope) =>
      !scope.groups.some(
        ({ userAgent, allow }) =>
          scope.block.includes(userAgent) && allow.some((path) => /^(\/?\**|\*+\/\**\$?)$/.test(path)),
      ),
  )

const same = (pattern) =>
  pattern
    .replace(/\*+/g, '*')
    .replace(/\$\*\$$/, '$$*')
    .replace(/([^$])\*\$?$/, '$1')
    .replace(/^\*$/, '/')

function covers(disallow, allow) {
  const spelt = allow.endsWith('$') ? allow.slice(0, -1) : `${allow}*`
  const examples = ['', 'zz', '/zz'].flatMap((start) =>
    ['', 'zz'].map((filler) => spelt.replace(/^\*/, start).replaceAll('*', filler)),
  )
  return examples
    .filter((path) => path.startsWith('/'))
    .every((path) => disallow.some((pattern) => fits(pattern, path)))
}

function rulesFor(crawler, stack) {
  const together = (parts) => ({
    allow: parts.flatMap((part) => part.allow),
    disallow: parts.flatMap((part) => part.disallow),
    isFresh: parts.some((part) => part.inherit === false),
  })
  const named = (scope, name) => scope.groups.filter(({ userAgent }) => userAgent === name)
  const all = [
    ...stack.map((scope) => together([scope, ...named(scope, '*')])),
    ...REACHED_BY[crawler].flatMap((name) =>
      stack.flatMap((scope) => [
        { allow: [], disallow: scope.block.includes(name) ? ['/'] : [] },
        together(named(scope, name)),
      ]),
    ),
  ]
  const layers = all.slice(
    Math.max(
      0,
      all.findLastIndex(({ isFresh }) => isFresh),
    ),
  )
  const left = layers.map(({ disallow }, level) =>
    disallow.filter((pattern) => !layers.slice(level + 1).some(({ allow }) => allow.map(same).includes(same(pattern)))),
  )
  return layers.flatMap(({ allow }, level) => [
    ...left[level].map((pattern) => ({ type: 'disallow', pattern })),
    ...allow
      .filter((pattern) => !covers(left.slice(level + 1).flat(), pattern))
      .map((pattern) => ({ type: 'allow', pattern })),
  ])
}

test('any valid config gives a file that means what it says, to longest-match and first-match readers', () => {
  const closed = { allow: [], disallow: ['/'], block: [], groups: [] }
  const property = fc.property(
    scopes,
    scopes,
    fc.constantFrom('production', 'public', 'closed'),
    (production, own, kind) => {
      const lint = { 'block-discarded': 'off', 'environment-open': 'off' }
      const config = {
        ...production,
        lint,
        environments: { other: { ...own, access: kind === 'closed' ? kind : 'public' } },
      }
      const options = { env: {}, environment: kind === 'production' ? kind : 'other' }
      const { text } = generate(config, options)
      const stack = { production: [production], public: [production, own], closed: [closed, own] }[kind]
      const { groups: written } = parse(text)
      expect(generateInFull(config, options).file.reading.groups).toEqual(written)
      const tokens = written.flatMap(({ userAgents }) => userAgents.map(({ name }) => name))
      expect(new Set(tokens).size).toBe(tokens.length)

      for (const crawler of Object.keys(REACHED_BY)) {
        const choices = [crawler, ...(crawler === 'Googlebot-Image' ? ['Googlebot'] : []), '*']
        const obeyed = choices.find((name) => tokens.includes(name))
        const { rules } = written.find(({ userAgents }) => userAgents.some(({ name }) => name === obeyed))
        const meant = rulesFor(crawler, stack)
        const wrong = PATHS.filter((path) => {
          const firstMatch = rules.find(({ pattern }) => fits(pattern, path))?.type !== 'disallow'
          return allows(rules, path) !== allows(meant, path) || firstMatch !== allows(meant, path)
        })
        expect(wrong, `${crawler}\n${text}`).toEqual([])
      }
    },
  )
  fc.assert(property, { seed: 1, numRuns: runs(400) })
})

test('a crawler that a block or a closed environment reaches fetches only what an allow opened, or a diagnostic says so', () => {
  const lint = { 'block-discarded': 'warning', 'environment-open': 'warning' }
  const seen = { held: 0, told: 0 }
  const property = fc.property(scopes, scopes, fc.constantFrom('public', 'closed'), (production, own, access) => {
    const config = { ...production, lint, environments: { other: { ...own, access } } }
    const { text, diagnostics } = generate(config, { env: {}, environment: 'other' })
    const file = parse(text)
    const stack = access === 'closed' ? [own] : [production, own]
    for (const [crawler, reaching] of Object.entries(REACHED_BY)) {
      const isBlocked = stack.some(({ block }) => block.some((name) => reaching.includes(name)))
      if (access !== 'closed' && !isBlocked) continue
      const groupsOf = (scope) => scope.groups.filter(({ userAgent }) => ['*', ...reaching].includes(userAgent))
      // A block drops the shared allows, so only the crawler's own can open anything.
      const opened = stack
        .flatMap((scope) => [scope, ...groupsOf(scope)])
        .filter(({ userAgent = '*' }) => !isBlocked || userAgent !== '*')
        .flatMap(({ allow }) => allow)
      const leaks = PATHS.filter(
        (path) => file.match(crawler, path).allowed && !opened.some((allow) => fits(allow, path)),
      )
      seen[leaks.length > 0 ? 'told' : 'held']++
      if (leaks.length === 0) continue
      const told = diagnostics.filter(({ code, message }) => code === 'block-discarded' || /not closed/.test(message))
      expect(told, `${crawler} may fetch ${leaks[0]}\n${text}`).not.toEqual([])
    }
  })
  fc.assert(property, { seed: 1, numRuns: runs(600) })
  expect(Math.min(seen.held, seen.told)).toBeGreaterThan(runs(50))
})

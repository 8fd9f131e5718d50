// At this length, an expression that starts again at each character would take minutes.

import { matchesHome, namesQuery } from '@robotsmith/core/protocol'
import { expect, test } from 'vitest'
import { localize } from '../../../core/src/config/define.js'
import { isStagingNamed } from '../../../core/src/environment/staging.js'
import { configFailed } from '../load/unfinished.js'
import { withoutOurLines } from './headers-text.js'
import { rulesOfScript } from './script.js'

const long = (text: string): string => text.repeat(500_000)

test('a long host name', () => {
  expect(isStagingNamed(`${long('a')}.staging.shop.co.uk`)).toBe(true)
  expect(isStagingNamed(`${long('a')}.www.staging.example`)).toBe(false)
})

test('a long run of stars', () => {
  expect([`${long('*')}a`, `${long('*')}/*$`].map(matchesHome)).toEqual([false, true])
  expect([long('*'), `${long('*')}a=`].map(namesQuery)).toEqual([false, true])
})

test('a long run of slashes', () => expect(localize('/a', `/d${long('/')}e//`)).toEqual(['/a', `/d${long('/')}e/a`]))

test('a long run of spaces or line ends', () => {
  expect(rulesOfScript(`(function${long('\n')}`)('a.example', '/')).toEqual([])
  expect(configFailed(`a${long(' ')}b \n c`, undefined).diagnostics[0]?.message.slice(-4)).toBe(' b c')
})

test('a long line in _headers', () => {
  const text = `/a\n${long('  X-Robots-Tag: ')}\n`
  expect(withoutOurLines(text)).toBe(text)
})

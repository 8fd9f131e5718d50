import { expect, test, vi } from 'vitest'
import { rememberingRecent } from './collections.js'

test('a recent text is remembered, and neither an old nor a long one is', () => {
  const make = vi.fn((text: string) => text.length)
  const lengthOf = rememberingRecent(make)
  const timesMade = (text: string) => make.mock.calls.filter(([given]) => given === text).length
  const long = 'x'.repeat(5000)

  expect(['first', 'first', long, long].map(lengthOf)).toEqual([5, 5, 5000, 5000])
  expect([timesMade('first'), timesMade(long)]).toEqual([1, 2])

  for (let n = 0; n < 1000; n++) lengthOf(String(n))
  expect([lengthOf('first'), timesMade('first')]).toEqual([5, 2])
})

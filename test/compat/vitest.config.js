import { defineConfig } from 'vitest/config'
import { slowestFirst } from '../support/slowest-first.js'

export default defineConfig({
  test: {
    include: ['test/compat/*.test.js', 'test/adapters.test.js'],
    globalSetup: 'test/compat/pack.js',
    // One more than CI has cores, since installs and servers spend time waiting.
    maxWorkers: 3,
    sequence: { sequencer: slowestFirst(['next-hosts', 'frameworks', 'nuxt', 'package', 'adapters', 'astro-hosts']) },
    testTimeout: 900_000,
    hookTimeout: 180_000,
    // Removing the shared installs takes a while.
    teardownTimeout: 180_000,
  },
})

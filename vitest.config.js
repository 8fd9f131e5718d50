import { defineConfig } from 'vitest/config'
import { slowestFirst } from './test/support/slowest-first.js'

// `npm run test:unit` sets the mode. It runs the tests that need no build.
export default defineConfig(({ mode }) => ({
  test: {
    include: ['packages/*/src/**/*.test.ts', mode === 'unit' ? 'test/layers.test.js' : 'test/*.test.js'],
    // A new worker for each file would double the time of the unit tests. Builds run in processes of their own.
    isolate: false,
    // Real builds share the machine.
    maxWorkers: 2,
    sequence: {
      sequencer: slowestFirst(['next', 'inspector', 'adapters', 'next-setup', 'astro', 'per-request', 'noindex']),
    },
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
}))

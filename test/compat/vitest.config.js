import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['test/compat/*.test.js'],
    globalSetup: 'test/compat/pack.js',
    fileParallelism: false,
    testTimeout: 900_000,
    hookTimeout: 180_000,
  },
})

import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['packages/*/src/**/*.test.ts', 'test/*.test.js'],
    // Real builds share the machine.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
})

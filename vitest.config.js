import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['*/{src,test}/**/*.test.ts', 'scripts/*.test.ts'],
    // Generous on purpose: these only end a test that hangs. Speed is the benchmarks' business.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})

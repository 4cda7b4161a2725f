import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['*/{src,test}/**/*.test.ts', 'scripts/*.test.ts'],
    reporters: ['default', ...(process.env.SCHOLAR_SWARM_TEST_NO_SKIPS ? ['./scripts/skips.js'] : [])],
    // Many tests spend their time waiting on other processes.
    maxWorkers: 2,
    // Generous on purpose: these only end a test that hangs. Speed is the benchmarks' business.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
})

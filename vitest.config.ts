import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/seed.ts'],
    // No test measures time: this only ends one that hangs.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});

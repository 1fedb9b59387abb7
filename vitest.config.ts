import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/seed.ts'],
    // Most tests wait on a server's ticks.
    maxWorkers: 3,
    // A fight in a browser runs in real time, and can be lost on a machine that is starved.
    retry: process.env.CI ? 2 : 0,
    // No test measures time: this only ends one that hangs.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});

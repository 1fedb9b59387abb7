import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/seed.ts'],
    // Most tests wait on a server's ticks.
    maxWorkers: 3,
    // Servers and pages run in real time, and a starved machine can make a bot seem silent.
    retry: process.env.CI ? 1 : 0,
    // No test measures time: this only ends one that hangs.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});

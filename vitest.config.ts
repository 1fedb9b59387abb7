import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/seed.ts'],
    // Most tests wait on a server's ticks, and the browser's take a core or more each.
    maxWorkers: 2,
    // A server cuts off a client that is silent for five seconds, as a bot can be when the machine is starved.
    retry: process.env.CI ? 1 : 0,
    // No test measures time: this only ends one that hangs.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});

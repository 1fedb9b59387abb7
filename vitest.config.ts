import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    experimental: { fsModuleCache: true },
    setupFiles: ['test/support/seed.ts'],
    // Tests of processes and browsers mostly wait.
    maxWorkers: 3,
    // No test measures time: this only ends one that hangs.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    projects: [
      // Their files share the loaded source, which takes longer to load than most take to run. So none may mock a module.
      { extends: true, test: { name: 'quick', include: ['test/{rules,runner}/**/*.test.ts'], isolate: false } },
      { extends: true, test: { name: 'system', include: ['test/system/**/*.test.ts'] } },
      // Software drawing can starve a page on a small machine.
      { extends: true, test: { name: 'browser', include: ['test/browser/*.test.ts'], retry: process.env.CI ? 1 : 0 } },
    ],
  },
});

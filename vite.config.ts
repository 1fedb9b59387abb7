import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { trimThree } from './scripts/trim-three.js';

const root = fileURLToPath(new URL('client/', import.meta.url));

export default defineConfig({
  root,
  // Relative, so that one build serves under any base path.
  base: './',
  oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
  plugins: [trimThree()],
  build: {
    outDir: '../dist/client',
    emptyOutDir: true,
    target: 'es2023',
    // The content security policy allows no data: URL.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    // three.js alone is larger than the default.
    chunkSizeWarningLimit: 1200,
    rolldownOptions: { input: ['index.html', 'operator.html', 'wfc-debug.html'].map((page) => root + page) },
  },
});

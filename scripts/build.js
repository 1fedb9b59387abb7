// Builds the page and the server into dist/. With --types, also the declarations of deepwick/bot.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import { noticesFor } from './notices.js';
import { hashOf, ROOT, sourcesHash } from './sources.js';

const dist = join(ROOT, 'dist');
const isQuick = process.argv.includes('--quick');
// A page from a build with another id is told to reload. A change to the server alone leaves it as it is.
const buildId = hashOf('shared', 'client');

rmSync(dist, { recursive: true, force: true });
const { metafile } = await esbuild.build({
  absWorkingDir: ROOT,
  entryPoints: {
    cli: 'server/cli/main.ts',
    bot: 'server/loadtest/bot-library.ts',
    'sqlite-worker': 'server/store/sqlite/worker.ts',
    'load-worker': 'server/loadtest/workers/load-worker.ts',
  },
  outdir: dist,
  bundle: true,
  metafile: true,
  splitting: true,
  // Packages are bundled, which makes the start quicker. These find files of their own, or are optional.
  external: [
    '@photostructure/sqlite',
    'pg',
    'ioredis',
    'msgpackr-extract',
    'pino',
    'pino-pretty',
    'jiti',
    'jsonc-parser',
    '@pm2/io',
  ],
  // For the CommonJS among them.
  banner: {
    js: "import { createRequire as requireAt } from 'node:module'; const require = requireAt(import.meta.url);",
  },
  // V8 keeps the source in memory. Names stay, for stack traces.
  minifyWhitespace: true,
  lineLimit: 200,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  logLevel: 'warning',
});

process.env.NODE_ENV = 'production';
const { output } = await vite.build({
  configFile: join(ROOT, 'vite.config.ts'),
  logLevel: 'warn',
  define: { BUILD_ID: JSON.stringify(buildId) },
});
const clientFiles = output.flatMap(
  (part) => part.moduleIds ?? part.originalFileNames.map((file) => join('client', file)),
);
writeFileSync(join(dist, 'client/licenses.txt'), noticesFor(clientFiles));
writeFileSync(join(dist, 'licenses.txt'), noticesFor(Object.keys(metafile.inputs)));
for (const name of isQuick ? [] : readdirSync(join(dist, 'client'), { recursive: true })) {
  const file = join(dist, 'client', name);
  if (!/\.(js|css|html|svg|txt)$/.test(name)) continue;
  writeFileSync(`${file}.br`, brotliCompressSync(readFileSync(file)));
  writeFileSync(`${file}.gz`, gzipSync(readFileSync(file), { level: 9 }));
}

if (process.argv.includes('--types')) {
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '-p', join(ROOT, 'scripts/tsconfig.bot.json')], { stdio: 'inherit' });
}
writeFileSync(join(dist, 'build.json'), JSON.stringify({ build: sourcesHash().slice(0, 8), pageBuild: buildId }));
if (!isQuick) writeFileSync(join(dist, 'sources-hash'), sourcesHash());

import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** A hash of these files and of all in these folders, the same on every system. */
export function hashOf(...paths) {
  const filesIn = (path) =>
    statSync(join(ROOT, path)).isFile()
      ? [path]
      : readdirSync(join(ROOT, path))
          .sort()
          .flatMap((name) => filesIn(`${path}/${name}`));
  const hash = createHash('sha256');
  for (const file of paths.flatMap(filesIn)) hash.update(file).update(readFileSync(join(ROOT, file)));
  return hash.digest('hex').slice(0, 16);
}

export function sourcesHash() {
  return hashOf(
    'shared',
    'server',
    'client',
    'package.json',
    'vite.config.ts',
    'scripts/build.js',
    'scripts/notices.js',
    'scripts/trim-three.js',
  );
}

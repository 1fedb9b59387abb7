import { readFileSync } from 'node:fs';
import { version } from '../package.json';
import type { Release } from '../shared/protocol/api.ts';
import { builtPath } from './paths.ts';

/** Reads the version and hashes that the build wrote. `pageBuild` changes only when the page's sources do. */
export function readRelease(): { release: Release; pageBuild: string } {
  const { build, pageBuild } = JSON.parse(readFileSync(builtPath('build.json'), 'utf8'));
  return { release: { version, build }, pageBuild };
}

import { readFileSync } from 'node:fs';
import { version } from '../package.json';
import type { Release } from '../shared/protocol/api.ts';
import { builtPath } from './paths.ts';

/** What the build wrote of itself. `pageBuild` changes only with what the page is made of. */
export function readRelease(): { release: Release; pageBuild: string } {
  const { build, pageBuild } = JSON.parse(readFileSync(builtPath('build.json'), 'utf8'));
  return { release: { version, build }, pageBuild };
}

import { createRequire } from 'node:module';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll } from 'vitest';
import { cleanUp, tempFolder } from '../../support/server.ts';
import type * as Scenes from './scenes.ts';

afterAll(cleanUp);

const outfile = join(tempFolder(), 'scenes.cjs');
const entryPoints = ['test/rules/bots/scenes.ts'];
buildSync({ entryPoints, outfile, bundle: true, platform: 'node', mainFields: ['module', 'main'] });

/** Bundled as the server is: hours of play run three times as fast as they do through the test runner's loader. */
export const scenes: typeof Scenes = createRequire(import.meta.url)(outfile);

import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';

const project = mkdtempSync(join(tmpdir(), 'deepwick-lint-'));
for (const file of ['biome.json', 'scripts/same-in-every-engine.grit']) cpSync(file, join(project, file));
afterAll(() => rmSync(project, { recursive: true }));

function isRefused(file, code) {
  mkdirSync(dirname(join(project, file)), { recursive: true });
  writeFileSync(join(project, file), `export const value = ${code};\n`);
  const biome = [resolve('node_modules/@biomejs/biome/bin/biome'), 'lint', '--vcs-enabled=false', file];
  return spawnSync(process.execPath, biome, { cwd: project, encoding: 'utf8' }).stderr.includes('in every engine');
}

test.each(['Math.random()', 'Math.sin(1)', 'Math.pow(3, 0.5)', '3 ** 0.5', 'Date.now()', 'performance.now()'])(
  'the linter refuses %s in the rules and the generator',
  (code) => {
    expect(isRefused('server/features/walls/trial.ts', code)).toBe(true);
    expect(isRefused('shared/worldgen/trial.ts', code)).toBe(true);
  },
);

test('the linter allows exact arithmetic in the rules, and any in the page', () => {
  expect(isRefused('server/world/trial.ts', 'Math.sqrt(Math.imul(2, 3))')).toBe(false);
  expect(isRefused('client/trial.ts', 'Math.sin(1)')).toBe(false);
});

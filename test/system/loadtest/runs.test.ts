import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { loadtestCommand } from '../../../server/cli/loadtest-command.ts';
import { SCENARIO_NAMES } from '../../../server/loadtest/plan.ts';
import { actionSchema } from '../../../shared/protocol/actions.ts';
import { stagingSchema } from '../../../shared/protocol/staging.ts';
import { reportWith } from '../../rules/loadtest/made-up.ts';
import { ADMIN_TOKEN, cleanUp, cli, startServer, tempFolder } from '../../support/server.ts';

const manual = readFileSync('docs/load-testing.md', 'utf8');
const sectionOf = (title) => manual.split(/^#+ /m).find((section) => section.startsWith(`${title}\n`));
const missingFrom = (text, names) => names.filter((name) => !text.includes(`\`${name}\``));

function keysIn(value) {
  if (value === null || typeof value !== 'object') return [];
  return [...(Array.isArray(value) ? [] : Object.keys(value)), ...Object.values(value).flatMap(keysIn)];
}

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(cleanUp);

function fileWith(name, text) {
  const file = join(tempFolder(), name);
  writeFileSync(file, text);
  return file;
}

async function load(flags, ...more) {
  const target = ['--url', server.url, '--admin-token', ADMIN_TOKEN];
  const { code, stdout, stderr } = await cli(['loadtest', ...target, '--json', ...flags.split(' '), ...more]);
  return { code, stdout, stderr, result: stdout && JSON.parse(stdout) };
}

describe.concurrent('a run', () => {
  test('of the example, from any folder, ramps and reports like a built-in one, with no field that the manual lacks', async () => {
    const [scenario, html] = ['gallery.mjs', 'report.html'].map((name) => join(tempFolder(), name));
    copyFileSync('examples/gallery.js', scenario);
    const baseline = fileWith('before.json', JSON.stringify(reportWith()));
    const limits = ['tick-ms', 'ack-ms', 'join-ms', 'bytes', 'cpu-percent', 'memory-mb'].map(
      (name) => `--max-${name} 999999`,
    );
    const { code, stdout, result } = await load(
      `--ramp --players 3 --per-world 2 --seconds 4 --warm-up 0 --seed 5 --jitter 30 ${limits.join(' ')}`,
      ...['--scenario', scenario, '--baseline', baseline, '--report', html],
    );
    expect({ code, ...result }).toMatchObject({ code: 0, failures: [], maxPlayers: 3, limitedBy: 'players', seed: 5 });
    expect(result.tilesDug).toBeGreaterThan(0);
    expect(result.joinMs.p50).toBeGreaterThan(0);
    expect(result.worlds.map(({ joined }) => joined)).toEqual([2, 1]);
    expect(Math.min(...result.worlds.map(({ tickMs }) => tickMs.p50))).toBeGreaterThan(0);
    expect(result.baseline.unlike).toContain('scenario was mixed');
    expect(stdout + readFileSync(html, 'utf8')).not.toContain(ADMIN_TOKEN);
    expect(missingFrom(sectionOf('What it reports'), [...new Set(keysIn(result))])).toEqual([]);
  });

  test('of a rush is measured while its bots arrive', async () => {
    const { code, result } = await load('--scenario rush --players 3 --per-world 2 --arrival-rate 1 --seconds 1');
    expect({ code, joined: result.joined, arrivalRate: result.arrivalRate }).toEqual({
      code: 0,
      joined: 3,
      arrivalRate: 1,
    });
    expect(result.timeline[0].joined).toBeLessThan(3);
    expect(result.timeline.at(-1).joined).toBe(3);
  });

  test('reports what a scenario throws or stages wrongly, and fails', async () => {
    const source = `export default { stage: () => [{ type: 'lava' }], behaviour: () => () => { throw new Error('oops'); } };`;
    const { code, result } = await load('--players 1 --seconds 1 --scenario', fileWith('broken.mjs', source));
    expect({ code, messages: result.errorMessages }).toEqual({
      code: 1,
      messages: [expect.stringContaining("the scenario's stage failed"), "the scenario's behaviour threw: oops"],
    });
  });

  test.each([
    [/neither a file nor one of mixed/, () => ['--scenario', 'mixd']],
    [
      /no scenario: behaviour: expected a function.*behavior/,
      () => ['--scenario', fileWith('a.mjs', 'export default { behavior() {} }')],
    ],
    [/is not the output of loadtest --json/, () => ['--baseline', fileWith('a.json', '{}')]],
  ])('does not start after a mistake, which one line names: %s', async (cause, flags) => {
    const { code, stdout, stderr } = await load('--players 1', ...flags());
    expect({ code, stdout, stderr }).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/^deepwick: .+\n$/),
    });
    expect(stderr).toMatch(cause);
  });
});

describe('the manual', () => {
  test.each([
    ['Actions', actionSchema],
    ['Stagings', stagingSchema],
  ])('has a row for each of the %s, with its fields', (title, { options }) => {
    const rows = sectionOf(title).split('\n');
    const missing = options.flatMap(({ shape: { type, ...fields } }) => {
      const row = rows.find((each) => each.split('|')[1]?.includes(`\`${type.value}\``));
      return row === undefined ? [type.value] : missingFrom(row.split('|')[2], Object.keys(fields));
    });
    expect(missing).toEqual([]);
  });

  test('has each scenario and flag', () => {
    const flags = loadtestCommand().options.map(({ long }) => long);
    expect(missingFrom(sectionOf('Scenarios'), SCENARIO_NAMES)).toEqual([]);
    expect(missingFrom(sectionOf('Flags'), flags)).toEqual([]);
  });
});

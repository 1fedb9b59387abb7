import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { makeLink } from '../../../shared/protocol/links.ts';
import { reportWith } from '../../rules/loadtest/made-up.ts';
import { missingFrom, sectionOf } from '../../rules/loadtest/manual.ts';
import { ADMIN_TOKEN, cleanUp, cli, startServer, tempFolder } from '../../support/server.ts';
import { against, filesWith, load } from './support.ts';

/** The keys of these are data, not fields. */
const TABLES = ['histograms', 'refusals', 'counters', 'checks'];

function fieldsIn(value) {
  if (value === null || typeof value !== 'object') return [];
  if (Array.isArray(value)) return value.flatMap(fieldsIn);
  return Object.entries(value).flatMap(([key, inner]) => [key, ...(TABLES.includes(key) ? [] : fieldsIn(inner))]);
}

const example = (name) => readFileSync(`examples/${name}`, 'utf8');
const COMMONJS = { 'package.json': '{ "type": "commonjs" }' };

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(cleanUp);

const loadOnServer = (flags, ...more) => load(flags, ...more, ...against(server));

describe.concurrent('a run', () => {
  test('of gallery.JS in a CommonJS package ramps and reports like a built-in one, with no field that the manual lacks', async () => {
    const scenario = filesWith({ 'gallery.JS': example('gallery.js'), ...COMMONJS });
    const html = join(tempFolder(), 'report.html');
    const baseline = filesWith({ 'before.json': JSON.stringify(reportWith()) });
    const limits = ['tick-ms', 'ack-ms', 'join-ms', 'freeze-ms', 'bytes', 'cpu-percent', 'memory-mb'].map(
      (name) => `--max-${name} 999999`,
    );
    const { code, stdout, result } = await loadOnServer(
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
    expect(missingFrom(sectionOf('What it reports'), [...new Set(fieldsIn(result))])).toEqual([]);
  });

  test('of a rush is measured while its bots arrive', async () => {
    const { code, result } = await loadOnServer(
      '--scenario rush --players 3 --per-world 2 --arrival-rate 1 --seconds 1',
    );
    expect({ code, ...result }).toMatchObject({ code: 0, joined: 3, arrivalRate: 1 });
    expect(result.timeline[0].joined).toBeLessThan(3);
    expect(result.timeline.at(-1).joined).toBe(3);
  });

  test("in stages rises and falls, with the scenario's own counters, checks and limits", async () => {
    const { code, result } = await loadOnServer('--scenario examples/torches.js --stages 1s:3,4s:3,0s:1,3s:1');
    expect({ code, failures: result.failures, checks: result.checks }).toEqual({
      code: 0,
      failures: [],
      checks: { 'has a torch': { passed: 3, failed: 0 } },
    });
    expect(result.counters.torches).toBe(result.actions);
    expect(Math.max(...result.timeline.map(({ present }) => present))).toBe(3);
    expect(result.timeline.at(-1).present).toBe(1);
  });

  test('with a misspelt staging ends at once, names it, and fails', async () => {
    const source = `export default { stage: () => [{ type: 'horde', kind: 'mitte', count: 1 }], behaviour: () => () => {} };`;
    const { code, result } = await loadOnServer('--players 1 --seconds 9999 --scenario', filesWith({ 'a.js': source }));
    expect({ code, failure: result.failures[0] }).toEqual({
      code: 1,
      failure: `the scenario's stage failed: horde: there is no enemy "mitte" (did you mean "mite"?)`,
    });
  });

  test('whose bots only ask for what they cannot pay, and then throw, fails and counts the refusals', async () => {
    const source = `let ticks = 0;
      module.exports = { behaviour: () => (_, { act }) => {
        if (++ticks > 2) throw new Error('oops');
        act({ type: 'craft', recipe: ticks === 1 ? 'iron_pick' : 'iron_pik' });
      } };`;
    const { code, result } = await loadOnServer(
      '--players 1 --seconds 2 --warm-up 0 --max-tick-ms 99999 --max-ack-ms 1 --scenario',
      filesWith({ 'a.cjs': source }),
    );
    expect({ code, refusals: result.refusals, failures: result.failures }).toEqual({
      code: 1,
      refusals: { missing: 1, unknown: 1 },
      failures: ["the scenario's behaviour threw: oops", 'input acknowledgement p99 has a limit, but no samples'],
    });
  });

  test("with an invite has the clients' figures alone, and keeps the invite secret", async () => {
    const { id, invite } = await server.createWorld();
    const { code, stdout, result } = await load(
      '--players 2 --seconds 3 --warm-up 0 --invite',
      makeLink(server.url, { world: id, invite }),
    );
    expect({ code, ...result }).toMatchObject({
      code: 0,
      joined: 2,
      serverCpuPercent: null,
      tickMs: { p99: null },
      worlds: [{ id }],
    });
    expect(result.inputAckMs.p50).not.toBeNull();
    expect(stdout).not.toContain(invite);
  });
});

test.each([
  [/neither a file nor one of mixed/, () => ['--scenario', 'mixd']],
  [
    /no scenario: behaviour: expected a function.*behavior/,
    () => ['--scenario', filesWith({ 'a.mjs': 'export default { behavior() {} }' })],
  ],
  [/--stages.*must be like 30s:64/, () => ['--stages', '30']],
  [/cannot read the content folder/, () => ['--content', 'no-such-mod']],
  [/--merge runs no bots, so it takes no --players/, () => ['--merge', 'a', 'b']],
])('a run does not start after a mistake, which one line names: %s', async (cause, flags) => {
  const { code, stdout, stderr } = await load('--players 1', ...flags());
  expect({ code, stdout, stderr }).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(/^deepwick: .+\n$/) });
  expect(stderr).toMatch(cause);
});

test('a script in any folder, and the files that it imports, can use deepwick/bot', async () => {
  const script = filesWith({ 'main.js': "import './race.mjs';", 'race.mjs': example('shaft-race.js'), ...COMMONJS });
  expect(await cli(['run', script, server.url, ADMIN_TOKEN])).toEqual({
    code: 0,
    stdout: expect.stringMatching(/^\w+ won. In step with the server: true,true,true,true\n$/),
    stderr: '',
  });
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { builtPath } from '../../../server/paths.ts';
import { cleanUp, cli, onCleanup, startServer, tempFolder, until } from '../../support/server.ts';
import { against, filesWith, load } from './support.ts';

afterAll(cleanUp);

const worldsOn = async ({ data }) => JSON.parse((await cli(['world', 'list', '--data', data, '--json'])).stdout);

describe.concurrent('on a server of its own, the load test', () => {
  test.each([
    ['mixed', ({ actions }) => actions > 0],
    ['fight', ({ meanEnemiesInView, harm }) => meanEnemiesInView > 30 && harm.max > 0],
    ['churn', ({ reconnects, tilesDug }) => reconnects > 0 && tilesDug > 0],
  ])('runs %s with no errors or desyncs', async (scenario, showsItsLoad) => {
    const { code, stderr, result } = await load(`--scenario ${scenario} --players 6 --seconds 6`);
    expect({ code, stderr, ...result }).toMatchObject({ code: 0, stderr: '', joined: 6, errors: 0, desyncs: 0 });
    for (const name of ['audits', 'serverCpuMicrosPerPlayerSecond', 'serverRssBytes', 'downBytesPerPlayerSecond'])
      expect(result[name], name).toBeGreaterThan(0);
    expect(result).toSatisfy(showsItsLoad);
    expect(result.joinBytes).toBeLessThan(8000);
  });

  test('plays a mod, and off a terminal logs few lines and begins with the verdict', async () => {
    const mod = dirname(filesWith({ 'items.json': '[{ "id": "torch", "name": "Brand" }]' }));
    const scenario = filesWith({
      'a.ts': `export default { behaviour: (_: number, __, { check }) => ({ catalog }) => check('modded', catalog.items.get('torch').name === 'Brand') };`,
    });
    const flags = ['--players', '1', '--seconds', '3', '--warm-up', '0', '--content', mod, '--scenario', scenario];
    const { code, stdout, stderr } = await cli(['loadtest', ...flags]);
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(stdout).toMatch(/^Inconclusive.*\nDo not trust these figures:\n(.*\n)?- The bots did nothing/);
    expect(stdout).toMatch(/^modded +\d+ +0$/m);
  });
});

describe.concurrent("on a host's server, the load test", () => {
  test('adds latency, fails a limit that is missed, writes a report, and keeps worlds that hold the digs it counted', async () => {
    const server = await startServer();
    const file = join(tempFolder(), 'report.html');
    const flags = '--scenario dig --players 3 --seconds 3 --latency 200 --max-tick-ms 0 --keep --report';
    const { code, result } = await load(flags, file, ...against(server));
    expect({ code, failure: result.failures[0] }).toEqual({ code: 1, failure: expect.stringContaining('tick p99') });
    expect(result.inputAckMs.p50).toBeGreaterThanOrEqual(200);
    expect(readFileSync(file, 'utf8')).toContain('class="verdict failed"');
    await server.stop();
    expect((await worldsOn(server))[0].tilesDug).toBeGreaterThanOrEqual(result.tilesDug);
  });

  test('ramps up to the most players that keep the limits, and removes its worlds', async () => {
    const server = await startServer();
    const flags = '--ramp --scenario idle --per-world 1 --players 5 --seconds 1 --warm-up 0 --max-tick-ms 99999';
    const { maxPlayers, steps } = (await load(flags, ...against(server))).result;
    expect({ maxPlayers, steps: steps.map(({ players }) => players) }).toEqual({ maxPlayers: 5, steps: [4, 5] });
    expect(await worldsOn(server)).toEqual([]);
  });

  test.each([
    ['Ctrl-C', 130],
    ['the death of the server', 1],
  ])('still reports after %s', async (event, exitCode) => {
    const server = await startServer();
    const child = spawn(
      process.execPath,
      [builtPath('cli.js'), 'loadtest', '--json', ...against(server), '--players', '4', '--seconds', '100'],
      { stdio: ['ignore', 'pipe', 'ignore'] },
    );
    const ending = Promise.all([child.stdout.toArray(), once(child, 'close')]);
    onCleanup(() => child.kill('SIGKILL'));
    await until(async () => (await server.metric('deepwick_players')) === 4);
    const atJoin = await server.metric('deepwick_received_bytes_total');
    await until(async () => (await server.metric('deepwick_received_bytes_total')) > atJoin + 2000);
    if (event === 'Ctrl-C') child.kill('SIGINT');
    else await server.stop('SIGKILL');
    const [output, [code]] = await ending;
    const { joined, errors } = JSON.parse(output.join(''));
    expect({ code, joined }).toEqual({ code: exitCode, joined: 4 });
    expect({ hasErrors: errors > 0, worldsLeft: (await worldsOn(server)).length }).toEqual(
      event === 'Ctrl-C' ? { hasErrors: false, worldsLeft: 0 } : { hasErrors: true, worldsLeft: 1 },
    );
  });
});

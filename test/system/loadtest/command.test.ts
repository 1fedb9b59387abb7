import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, describe, expect, test } from 'vitest';
import { builtPath } from '../../../server/paths.ts';
import { ADMIN_TOKEN, cleanUp, cli, onCleanup, startServer, tempFolder, until } from '../../support/server.ts';

afterAll(cleanUp);

const worldsOn = async ({ data }) => JSON.parse((await cli(['world', 'list', '--data', data, '--json'])).stdout);
const against = ({ url }, ...more) => ['loadtest', '--url', url, '--admin-token', ADMIN_TOKEN, '--json', ...more];

describe.concurrent('the load test', () => {
  test.each(['mixed', 'dig', 'fight', 'churn', 'idle'])(
    'runs %s on a server of its own, with no errors or desyncs',
    async (scenario) => {
      const { code, stdout, stderr } = await cli([
        'loadtest',
        '--scenario',
        scenario,
        '--players',
        '10',
        '--seconds',
        '8',
        '--json',
      ]);
      const report = JSON.parse(stdout);
      expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
      expect(report).toMatchObject({ players: 10, joined: 10, errors: 0, desyncs: 0 });
      const { audits, joinBytes, serverCpuMicrosPerPlayerSecond, serverRssBytes, tickMs, downBytesPerPlayerSecond } =
        report;
      expect(
        Math.min(
          audits,
          joinBytes,
          serverCpuMicrosPerPlayerSecond,
          serverRssBytes,
          tickMs.p50,
          downBytesPerPlayerSecond,
        ),
      ).toBeGreaterThan(0);
      expect(
        report[
          {
            mixed: 'meanEnemiesInView',
            dig: 'tilesDug',
            fight: 'meanEnemiesInView',
            churn: 'reconnects',
            idle: 'audits',
          }[scenario]
        ],
      ).toBeGreaterThan(scenario === 'fight' ? 35 : 0);
      expect(joinBytes).toBeLessThan(8000);
    },
  );

  test('adds latency, fails a limit that is missed, writes a report, and keeps worlds that hold the digs it counted', async () => {
    const server = await startServer();
    const file = join(tempFolder(), 'report.html');
    const { code, stdout } = await cli(
      against(
        server,
        '--scenario',
        'dig',
        '--players',
        '3',
        '--seconds',
        '3',
        '--latency',
        '200',
        '--max-tick-ms',
        '0',
        '--keep',
        '--report',
        file,
      ),
    );
    const report = JSON.parse(stdout);
    expect(code).toBe(1);
    expect(report.failures[0]).toContain('tick p99');
    expect(report.inputAckMs.p50).toBeGreaterThanOrEqual(200);
    expect(readFileSync(file, 'utf8').match(/<svg/g).length).toBe(6);
    await server.stop();
    expect((await worldsOn(server))[0].tilesDug).toBeGreaterThanOrEqual(report.tilesDug);
  });

  test('ramps up to the most players that keep the limits, and removes its worlds', async () => {
    const server = await startServer();
    const ramp = async (...limits) =>
      JSON.parse(
        (
          await cli(
            against(
              server,
              '--ramp',
              '--per-world',
              '1',
              '--players',
              '8',
              '--seconds',
              '1',
              '--warm-up',
              '0',
              '--max-ack-ms',
              '99999',
              ...limits,
            ),
          )
        ).stdout,
      );
    const stepsOf = ({ maxPlayers, steps }) => ({ maxPlayers, steps: steps.map(({ players }) => players) });
    expect(stepsOf(await ramp('--max-tick-ms', '99999'))).toEqual({ maxPlayers: 8, steps: [4, 8] });
    expect(stepsOf(await ramp('--max-tick-ms', '0'))).toEqual({ maxPlayers: 0, steps: [4, 2, 1] });
    expect(await worldsOn(server)).toEqual([]);
  });

  test.each([
    ['Ctrl-C', 130],
    ['the death of the server', 1],
  ])('still reports after %s', async (event, exitCode) => {
    const server = await startServer();
    const child = spawn(
      process.execPath,
      [builtPath('cli.js'), ...against(server, '--players', '4', '--seconds', '100')],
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

  test("runs a scenario of one's own, written on deepwick/bot", async () => {
    const server = await startServer();
    const { stdout } = await promisify(execFile)(process.execPath, ['examples/shaft-race.js', server.url, ADMIN_TOKEN]);
    expect(stdout).toMatch(/^\w+ won. In step with the server: true,true,true,true\n$/);
  });
});

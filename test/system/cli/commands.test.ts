import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { cleanUp, cli, freePort, startServer, tempFolder } from '../../support/server.ts';

afterAll(cleanUp);

test('each mistake stops the start with one line that names its cause', async () => {
  const [{ port }, closedPort, folder] = [await startServer(), await freePort(), tempFolder()];
  writeFileSync(join(folder, 'file'), '');
  const serve = (...flags) => ['serve', '--port', '0', '--data', tempFolder(), ...flags];
  const cases = [
    [serve('--port', 'abc'), /--port.*whole number/],
    [serve('--prot', '1'), /unknown option '--prot'.*--port/],
    [['serve'], /DEEPWICK_MAX_PLAYERS/, { DEEPWICK_MAX_PLAYERS: '-1' }],
    [['serve', '--data', tempFolder()], new RegExp(`port ${port} is already in use`), { PORT: String(port) }],
    [serve('--data', join(folder, 'file', 'data')), /cannot write to the data folder/],
    [serve('--base-path', '/a b'), /--base-path/],
    [serve('--public-url', 'dig.example'), /--public-url must be a URL/],
    [serve('--trust-proxy', 'everyone'), /--trust-proxy/],
    [serve('--content', join(folder, 'none')), /cannot read the content folder/],
    [serve('--database-url', 'mysql://me:hunter2@127.0.0.1/db'), /^(?!.*hunter2).*--database-url must be/],
    [
      serve('--database-url', `postgres://me:hunter2@127.0.0.1:${closedPort}/db`),
      /^(?!.*hunter2).*PostgreSQL.*ECONNREFUSED/,
    ],
    [serve('--redis-url', 'redis://127.0.0.1'), /needs --database-url/],
    [['loadtest', '--url', `http://127.0.0.1:${port}`], /--admin-token/],
    [['loadtest', '--url', `http://127.0.0.1:${port}`, '--admin-token', 'wrong'], /admin token is wrong/],
    [['simulate', '--players', '0'], /--players/],
  ];
  async function check([args, cause, env]) {
    const { code, stdout, stderr } = await cli(args, env);
    expect({ code, stdout, stderr }).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/^deepwick: .+\n$/),
    });
    expect(stderr).toMatch(cause);
  }
  await Promise.all(cases.map(check));
});

test('simulate prints one JSON value, and seed 0 is an ordinary seed', async () => {
  const [zero, one] = await Promise.all(
    ['0', '1'].map(async (seed) =>
      JSON.parse((await cli(['simulate', '--seed', seed, '--ticks', '3000', '--json'])).stdout),
    ),
  );
  expect(zero).toMatchObject({ violations: 0, ticks: 3000, falls: 0, won: false, lanternsLit: expect.any(Number) });
  expect(zero.tilesDug).toBeGreaterThan(100);
  expect(zero.stateHash).not.toBe(one.stateHash);
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { afterAll, expect, test } from 'vitest';
import { builtPath } from '../../../server/paths.ts';
import { newSecret, readLink } from '../../../shared/protocol/links.ts';
import { ADMIN_TOKEN, cleanUp, clientOf, freePort, onCleanup, tempFolder, untilValue } from '../../support/server.ts';
import { lacks } from '../../support/services.ts';

afterAll(cleanUp);

const [CTRL_C, CTRL_Q, CTRL_S] = ['\x03', '\x11', '\x13'];

function run(program, args) {
  const child = spawn(program, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  onCleanup(() => child.kill('SIGKILL'));
  let text = '';
  child.stdout.on('data', (more) => {
    text += more;
  });
  const untilShown = (pattern) =>
    untilValue(
      () => text.slice(-2000),
      (end) => pattern.test(end),
      `${pattern} to be shown`,
    );
  return { child, untilShown, text: () => text };
}

test.skipIf(process.platform !== 'linux' || lacks('script'))(
  'a terminal is shown the host link, and Ctrl-S there stops nothing',
  async () => {
    const serve = `serve --port ${await freePort()} --data ${tempFolder()} --admin-token ${ADMIN_TOKEN} --public-url https://dig.example`;
    const terminal = run('script', ['-qec', `exec ${process.execPath} ${builtPath('cli.js')} ${serve}`, '/dev/null']);
    const [link] = (await terminal.untilShown(/Ctrl-C/)).match(/http\S+/);
    const server = clientOf(link.split('#')[0]);
    terminal.child.stdin.write(CTRL_S);
    const creation = { key: newSecret(), name: 'Mine', playerName: 'Me', hostKey: readLink(link).host };
    const bot = await server.joinBot(await server.api('create', creation));
    await server.untilMetric('deepwick_tick_seconds_count', (ticks) => ticks > 5);
    expect((await fetch(`${server.url}healthz`)).status).toBe(200);
    expect(terminal.text()).not.toContain('joined');
    terminal.child.stdin.write(CTRL_Q);
    await terminal.untilShown(/joined/);
    await bot.leave();
    terminal.child.stdin.write(CTRL_C);
    await terminal.untilShown(/saved every world/);
  },
);

const FLOOD = `
  const { log, end } = await (await import('./server/log/output.ts')).openOutput('info');
  for (let line = 0; line < 5000; line++) log.info('x'.repeat(1000));
  if (process.argv[1] === 'exit') process.exit(await end().then(() => 0));
  process.stdin.resume();`;
const flood = (...args) => run(process.execPath, ['--import', 'tsx', '--input-type=module', '--eval', FLOOD, ...args]);

test('what waits for the reader is bounded, and the lines past that are counted', async () => {
  const { untilShown, text } = flood();
  await untilShown(/dropped lines.*\n/);
  const lines = text().trim().split('\n');
  expect(text().length).toBeLessThan(1.1 * 2 ** 20);
  expect(JSON.parse(lines.pop()).count).toBe(5000 - lines.length);
});

test('a reader that never reads does not keep the process from ending', async () => {
  const { child } = flood('exit');
  child.stdout.pause();
  expect(await once(child, 'exit')).toEqual([0, null]);
});

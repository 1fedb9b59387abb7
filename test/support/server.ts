import { execFile, fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import { Bot } from '../../server/bots/bot.ts';
import { builtPath } from '../../server/paths.ts';
import { callApi } from '../../shared/protocol/api-client.ts';
import { newSecret } from '../../shared/protocol/links.ts';

export const ADMIN_TOKEN = 'token-for-tests';

const cleanups = [];
const runningLogs = new Set();

export function onCleanup(cleanup) {
  cleanups.push(cleanup);
}

/** Ends all that was started, the last first. */
export async function cleanUp() {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
}

export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'deepwick-test-'));
  onCleanup(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** Gives what `read` last gave, once `isDone` takes it. The deadline only ends a test that would hang. */
export async function untilValue(read, isDone, what = `${read} to satisfy ${isDone}`, timeoutMs = 60_000) {
  let seen;
  for (const endMs = performance.now() + timeoutMs; performance.now() < endMs; await sleep(20)) {
    seen = await read();
    if (isDone(seen)) return seen;
  }
  const logs = [...runningLogs].map((log) => `\nA server's log ends:\n${log().split('\n').slice(-6).join('\n')}`);
  throw new Error(`never came true: ${what}\nLast saw: ${inspect(seen, { depth: 3 })}${logs.slice(-3).join('')}`);
}

/** Waits for something to come true, and gives it. To compare a value, use `untilValue`, whose failure shows it. */
export function until(check, what = String(check), timeoutMs = undefined) {
  return untilValue(check, Boolean, what, timeoutMs);
}

const ownEnv = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(DEEPWICK_|PORT$)/.test(name)));

export function cli(args, env = {}, cwd = undefined) {
  return new Promise((resolve) => {
    const options = { env: { ...ownEnv, ...env }, cwd, timeout: 110_000, maxBuffer: 2 ** 26 };
    execFile(process.execPath, [builtPath('cli.js'), ...args], options, (error, stdout, stderr) =>
      resolve({ code: error === null ? 0 : error.code, stdout, stderr }),
    );
  });
}

/** What tests do with a server at an address. */
export function clientOf(url, adminToken = ADMIN_TOKEN) {
  const admin = { url, adminToken };
  const api = (route, request) => callApi(route.startsWith('admin/') ? admin : { url }, route, request);
  async function joinBot(options, endpoint = { url }) {
    const bot = await Bot.join(endpoint, options);
    onCleanup(() => bot.leave());
    return bot;
  }
  /** Throws for a metric that the server lacks. A counter has no series for a label that it has yet to count. */
  async function metric(series) {
    const response = await fetch(new URL('metrics', url), { headers: { authorization: `Bearer ${adminToken}` } });
    const lines = (await response.text()).split('\n');
    const line = lines.find((each) => each.startsWith(`${series} `));
    if (line !== undefined) return Number(line.slice(series.length));
    if (series.includes('{') && lines.includes(`# TYPE ${series.split('{')[0]} counter`)) return 0;
    throw new Error(`there is no metric ${series} (status ${response.status})`);
  }
  return {
    url,
    admin,
    api,
    joinBot,
    metric,
    untilMetric: (series, isDone) => untilValue(() => metric(series), isDone, `${series} to satisfy ${isDone}`),
    /** A test world with an owner, who is player 1. */
    async createWorld({ seed = 1, difficulty = 'peaceful', ...options } = {}) {
      const key = newSecret();
      const owner = { key, playerName: 'Owner' };
      const { world, invite } = await api('admin/create', {
        seed,
        options: { difficulty, ...options },
        owner,
        keep: true,
      });
      return {
        id: world,
        invite,
        owner: { world, key },
        stage: (...stagings) => api('admin/stage', { world, stagings }),
        join: (more = {}, endpoint = undefined) => joinBot({ world, invite, ...more }, endpoint),
      };
    },
  };
}

/** A real server process on loopback. */
export async function startServer({
  data = tempFolder(),
  port = 0,
  args = [],
  token = ADMIN_TOKEN,
  execArgv = [],
} = {}) {
  const flags = ['serve', '--port', String(port), '--data', data, ...(token ? ['--admin-token', token] : []), ...args];
  const child = fork(builtPath('cli.js'), flags, { env: ownEnv, execArgv, stdio: ['ignore', 'pipe', 'pipe', 'ipc'] });
  let log = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text) => {
      log += text;
    });
  }
  const readLog = () => log;
  runningLogs.add(readLog);
  const exited = once(child, 'close').then(([code]) => {
    runningLogs.delete(readLog);
    return code;
  });
  const stop = (signal = 'SIGTERM') => {
    child.kill(signal);
    return exited;
  };
  onCleanup(() => stop('SIGKILL'));
  const [started] = await Promise.race([once(child, 'message'), exited.then(() => Promise.reject(new Error(log)))]);
  const actualPort = Number(new URL(started.url).port);
  return {
    ...clientOf(started.url.replace('localhost', '127.0.0.1'), token),
    data,
    port: actualPort,
    child,
    stop,
    log: readLog,
  };
}

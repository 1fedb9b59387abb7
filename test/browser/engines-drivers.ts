// Firefox and WebKit as Debian builds them, each driven by the WebDriver that it speaks, on a virtual display.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { WebSocket } from 'ws';
import { freePort, onCleanup, tempFolder, until } from '../support/server.ts';

function isInstalled(program) {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)));
}

/** Starts a program in a process group of its own, so that what it starts ends with it. Gives what it has printed. */
function start(program, args, env) {
  const child = spawn(program, args, { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const printed = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].on('data', (text) => {
      printed[stream] += text;
    });
  }
  const exited = once(child, 'exit');
  onCleanup(() => {
    // An X server must take its socket away itself.
    if (child.exitCode === null) process.kill(-child.pid, program === 'Xvfb' ? 'SIGTERM' : 'SIGKILL');
    return exited;
  });
  return printed;
}

/** An empty home, a display, and a proxy that refuses everything. Browsers go round a proxy for loopback alone. */
async function startDesktop() {
  const home = tempFolder();
  const display = start('Xvfb', ['-displayfd', '1', '-screen', '0', '900x700x24', '-nolisten', 'tcp']);
  const [number] = await until(() => /^\d+(?=\n)/.exec(display.stdout), 'Xvfb names its display');
  const proxy = createServer((_, response) => response.writeHead(403).end());
  proxy.on('connection', (socket) => socket.on('error', () => {}).unref());
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onCleanup(() => void proxy.close());
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    DISPLAY: `:${number}`,
    LIBGL_ALWAYS_SOFTWARE: '1',
    NO_AT_BRIDGE: '1',
  };
  return { home, env, proxyPort: proxy.address().port };
}

async function startFirefox() {
  const { home, env, proxyPort } = await startDesktop();
  const preferences = {
    'webgl.force-enabled': true,
    'network.proxy.type': 1,
    'network.proxy.http': '127.0.0.1',
    'network.proxy.http_port': proxyPort,
    'network.proxy.ssl': '127.0.0.1',
    'network.proxy.ssl_port': proxyPort,
    'network.proxy.failover_direct': false,
    'network.proxy.allow_bypass': false,
    'network.dns.disabled': true,
    'network.trr.mode': 5,
    'network.captive-portal-service.enabled': false,
    'network.connectivity-service.enabled': false,
    'dom.ipc.processPrelaunch.enabled': false,
  };
  const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
  writeFileSync(join(home, 'user.js'), lines.join(''));
  const printed = start(
    'firefox-esr',
    ['--profile', home, '--no-remote', '--remote-debugging-port=0', 'about:blank'],
    env,
  );
  const [address] = await until(() => /ws:\/\/127\.0\.0\.1:\d+(?=\s)/.exec(printed.stderr), 'Firefox listens');
  const socket = new WebSocket(`${address}/session`);
  await once(socket, 'open');
  onCleanup(() => socket.terminate());

  const [errors, waiting] = [[], []];
  socket.on('message', (text) => {
    const message = JSON.parse(text);
    if (message.type !== 'event') waiting[message.id](message);
    else if (message.params.level === 'error') errors.push(message.params.text);
  });
  async function send(method, params) {
    const { result, error, message } = await new Promise((resolve) => {
      socket.send(JSON.stringify({ id: waiting.push(resolve) - 1, method, params }));
    });
    if (error) throw new Error(`${method}: ${error}: ${message}`);
    return result;
  }
  await send('session.new', { capabilities: {} });
  await send('session.subscribe', { events: ['log.entryAdded'] });
  const { context } = await send('browsingContext.create', { type: 'tab' });
  return {
    // zod and msgpackr each try `eval` once, and do without it. Firefox reports the refusal though they catch it.
    errors: () => errors.filter((text) => !text.includes('blocked a JavaScript eval')),
    open: (url) => send('browsingContext.navigate', { context, url, wait: 'complete' }),
    act: (source) => send('input.performActions', { context, actions: [source] }),
    screenshot: async () => (await send('browsingContext.captureScreenshot', { context })).data,
    async evaluate(code) {
      const expression = `JSON.stringify((${code}) ?? null)`;
      const answer = await send('script.evaluate', { expression, target: { context }, awaitPromise: false });
      if (answer.type === 'exception') throw new Error(answer.exceptionDetails.text);
      return JSON.parse(answer.result.value);
    },
  };
}

function keepErrors() {
  const errors = [];
  window.errors = errors;
  addEventListener('error', ({ message }) => errors.push(message));
  addEventListener('unhandledrejection', ({ reason }) => errors.push(String(reason)));
  console.error = (...parts) => errors.push(parts.join(' '));
}

async function startWebKit() {
  const { env, proxyPort } = await startDesktop();
  const port = await freePort();
  const printed = start('WebKitWebDriver', [`--port=${port}`], env);
  async function send(path, body) {
    const request = body && { method: 'POST', body: JSON.stringify(body) };
    const { value } = await (await fetch(`http://127.0.0.1:${port}/${path}`, request)).json();
    if (value?.error) throw new Error(`${path}: ${value.error}: ${value.message}\n${printed.stderr}`);
    return value;
  }
  await until(() => send('status').catch(() => false), 'WebKitWebDriver listens');
  const proxy = `127.0.0.1:${proxyPort}`;
  const alwaysMatch = {
    proxy: { proxyType: 'manual', httpProxy: proxy, sslProxy: proxy, noProxy: ['127.0.0.1'] },
    'webkitgtk:browserOptions': { args: ['--automation'] },
  };
  const session = `session/${(await send('session', { capabilities: { alwaysMatch } })).sessionId}`;
  const evaluate = (code) => send(`${session}/execute/sync`, { script: `return ${code}`, args: [] });
  return {
    evaluate,
    errors: () => evaluate('window.errors'),
    // This WebDriver has no log, so the page keeps one from when it has loaded.
    async open(url) {
      await send(`${session}/url`, { url });
      await evaluate(`(${keepErrors})()`);
    },
    act: (source) => send(`${session}/actions`, { actions: [source] }),
    screenshot: () => send(`${session}/screenshot`),
  };
}

export const ENGINES = [
  { name: 'Firefox', program: 'firefox-esr', launch: startFirefox },
  { name: 'WebKit', program: 'WebKitWebDriver', launch: startWebKit },
].map(({ name, program, launch }) => {
  // Under CI a missing browser fails its test instead.
  const isSkipped = ![program, 'Xvfb'].every(isInstalled) && !process.env.CI;
  if (isSkipped) console.warn(`Skipping the test in ${name}: it needs ${program} and Xvfb.`);
  return { name, launch, isSkipped };
});

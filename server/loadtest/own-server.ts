import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Endpoint } from '../../shared/protocol/api-client.ts';
import { newSecret } from '../../shared/protocol/links.ts';
import { builtPath } from '../paths.ts';
import { PlainError } from '../plain-error.ts';

export interface OwnServer extends Endpoint {
  data: string;
  stop(): Promise<void>;
}

interface Options {
  data?: string;
  keepsData?: boolean;
  port?: number;
  /** Extra arguments for Node, and for `serve`. */
  execArgv?: string[];
  args?: string[];
}

/** A server in a process of its own, on loopback and, without `data`, a temporary folder. It takes none of the user's settings. */
export async function startOwnServer(options: Options = {}): Promise<OwnServer> {
  const { keepsData = options.data !== undefined, port = 0, execArgv = [], args = [] } = options;
  const data = options.data ?? mkdtempSync(join(tmpdir(), 'deepwick-load-'));
  const adminToken = newSecret();
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('DEEPWICK_')));
  const child = fork(builtPath('cli.js'), ['serve', '--port', String(port), '--data', data, ...args], {
    env: { ...env, DEEPWICK_ADMIN_TOKEN: adminToken },
    execArgv,
    // The server gets its own process group, so that Ctrl-C lets the test finish its report first.
    detached: process.platform !== 'win32',
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  const exited = once(child, 'exit');
  const stop = async (): Promise<void> => {
    if (child.connected) child.disconnect();
    await exited;
    if (!keepsData) rmSync(data, { recursive: true, force: true });
  };
  const [started] = await Promise.race([once(child, 'message'), exited]);
  if (typeof started?.url === 'string') return { url: started.url, adminToken, data, stop };
  await stop();
  throw new PlainError('the test server did not start');
}

// `npm run dev`: on each change, rebuilds and restarts the server. Open pages reconnect, and reload if the build changed.
import { fork, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { watch } from 'node:fs';
import { join } from 'node:path';
import '../bin/follow-npm.js';
import './ready.js';
import { ROOT } from './sources.js';

const flags = ['serve', '--data', join(ROOT, '.dev-data'), ...process.argv.slice(2)];
let server = fork(join(ROOT, 'dist/cli.js'), flags);
let restarting = Promise.resolve();
let timer;

async function restart() {
  if (server.connected) {
    server.disconnect();
    await once(server, 'exit');
  }
  const { status } = spawnSync(process.execPath, ['scripts/build.js', '--quick'], { cwd: ROOT, stdio: 'inherit' });
  if (status === 0) server = fork(join(ROOT, 'dist/cli.js'), flags);
}

for (const folder of ['shared', 'server', 'client']) {
  watch(join(ROOT, folder), { recursive: true }, () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      restarting = restarting.then(restart);
    }, 100);
  });
}

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, chmodSync, chownSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { delimiter, dirname, join } from 'node:path';
import pg from 'pg';
import { freePort, onCleanup, tempFolder, until } from './server.ts';

const DEBIAN_POSTGRES = '/usr/lib/postgresql';
const FOLDERS = [
  ...(process.env.PATH ?? '').split(delimiter),
  '/usr/sbin',
  ...(existsSync(DEBIAN_POSTGRES)
    ? readdirSync(DEBIAN_POSTGRES).map((version) => join(DEBIAN_POSTGRES, version, 'bin'))
    : []),
];
const find = (program) => FOLDERS.map((folder) => join(folder, program)).find((path) => existsSync(path));

/** Whether to skip the tests that need these programs. Under CI a missing one fails them instead. */
export function lacks(...programs) {
  const missing = programs.filter((program) => find(program) === undefined);
  if (missing.length > 0 && !process.env.CI)
    console.warn(`Skipping the tests that need ${missing.join(' and ')}: not installed.`);
  return missing.length > 0 && !process.env.CI;
}

function isListening(port) {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'connect').then(
    () => socket.destroy() && true,
    () => false,
  );
}

/** A program that can be stopped and started again. */
async function service(program, args, { signal = 'SIGTERM', isReady, ...options }) {
  let child;
  let exited;
  const handle = {
    async start() {
      let output = '';
      child = spawn(find(program), args, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
      child.stderr.on('data', (text) => {
        output += text;
      });
      exited = once(child, 'exit');
      await until(() =>
        child.exitCode === null ? isReady() : Promise.reject(new Error(`${program} ended: ${output}`)),
      );
    },
    async stop() {
      child.kill(signal);
      await exited;
    },
  };
  onCleanup(handle.stop);
  await handle.start();
  return handle;
}

/** Whom to run PostgreSQL and PgBouncer as, in a folder of theirs. They refuse to run as root. */
function userFor(folder) {
  if (process.getuid() !== 0) return {};
  const [uid, gid] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, 'postgres'])));
  chownSync(folder, uid, gid);
  return { uid, gid, cwd: folder };
}

/** With `hasTls`, it also offers TLS, with a certificate that it signed itself. */
export async function startPostgres({ hasTls = false } = {}) {
  const [folder, port] = [tempFolder(), await freePort()];
  const user = userFor(folder);
  execFileSync(
    join(dirname(find('postgres')), 'initdb'),
    ['-D', folder, '-U', 'deepwick', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'],
    user,
  );
  if (hasTls) {
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=db -keyout server.key -out server.crt';
    execFileSync('openssl', request.split(' '), { ...user, cwd: folder, stdio: 'ignore' });
    appendFileSync(join(folder, 'postgresql.conf'), 'ssl = on\n');
  }
  const urlOf = (name) => `postgres://deepwick@127.0.0.1:${port}/${name}`;
  async function query(sql) {
    const client = new pg.Client(urlOf('postgres'));
    await client.connect();
    return client.query(sql).finally(() => client.end());
  }
  const isReady = () => query('select 1').catch(() => false);
  const handle = await service('postgres', ['-D', folder, '-p', String(port), '-h', '127.0.0.1', '-k', folder], {
    ...user,
    signal: 'SIGINT',
    isReady,
  });
  let made = 0;
  return {
    ...handle,
    socketFolder: folder,
    newDatabase: (name = `test${made++}`) => query(`create database ${name}`).then(() => urlOf(name)),
  };
}

/** PgBouncer with its own defaults, in front of one database. Gives the URL that reaches the database through it. */
export async function startPgBouncer(databaseUrl, poolMode) {
  const [folder, port, url] = [tempFolder(), await freePort(), new URL(databaseUrl)];
  writeFileSync(join(folder, 'users'), '"deepwick" ""\n');
  const settings = [
    `[databases]\n* = host=127.0.0.1 port=${url.port}`,
    `[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\npool_mode = ${poolMode}`,
    `auth_type = trust\nauth_file = ${join(folder, 'users')}\n`,
  ];
  writeFileSync(join(folder, 'ini'), settings.join('\n'));
  await service('pgbouncer', [join(folder, 'ini')], {
    ...userFor(folder),
    signal: 'SIGKILL',
    isReady: () => isListening(port),
  });
  url.port = port;
  return url.href;
}

export async function startRedis() {
  const port = await freePort();
  const handle = await service('redis-server', ['--port', String(port), '--bind', '127.0.0.1', '--save', ''], {
    isReady: () => isListening(port),
  });
  return { ...handle, url: `redis://127.0.0.1:${port}` };
}

/** Runs the text of a file for nginx's conf.d, which listens on `port`. */
export function startNginx(config, port) {
  const folder = tempFolder();
  chmodSync(folder, 0o755);
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
    .map((name) => `${name}_temp_path ${folder}/${name};`)
    .join('\n');
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; pid ${folder}/pid; error_log ${folder}/errors; events {}\nhttp { access_log off;\n${temporary}\n${config}\n}`,
  );
  return service('nginx', ['-e', 'stderr', '-c', join(folder, 'nginx.conf')], { isReady: () => isListening(port) });
}

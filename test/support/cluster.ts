import { readFileSync } from 'node:fs';
import { clientOf, freePort, startServer } from './server.ts';
import { startNginx, startPostgres, startRedis } from './services.ts';

/** Two real processes behind the proxy configuration that the project ships. */
export async function startCluster(moreArgs = {}) {
  const [postgres, redis, port] = [await startPostgres(), await startRedis(), await freePort()];
  const databaseUrl = await postgres.newDatabase();
  const [a, b] = await Promise.all(
    ['a', 'b'].map((node) =>
      startServer({
        args: [
          '--database-url',
          databaseUrl,
          '--redis-url',
          redis.url,
          '--node',
          node,
          '--trust-proxy',
          '127.0.0.1',
          ...(moreArgs[node] ?? []),
        ],
      }),
    ),
  );
  const config = readFileSync('deploy/cluster/nginx.conf', 'utf8')
    .replaceAll('127.0.0.1:2567;', `127.0.0.1:${a.port};`)
    .replaceAll('127.0.0.1:2568;', `127.0.0.1:${b.port};`)
    .replace('listen 8080', `listen 127.0.0.1:${port}`);
  await startNginx(config, port);
  const proxy = clientOf(`http://127.0.0.1:${port}/`);
  return { postgres, redis, databaseUrl, proxy, nodes: { 'socket-a': a, 'socket-b': b } };
}

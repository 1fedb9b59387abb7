import { once } from 'node:events';
import { createServer as createHttpServer, request } from 'node:http';
import { connect, createServer } from 'node:net';
import { onCleanup } from './server.ts';

async function listen(proxy) {
  const sockets = new Set();
  proxy.on('connection', (socket) => sockets.add(socket.on('error', () => {})));
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  };
  onCleanup(close);
  return { url: `http://127.0.0.1:${proxy.address().port}/`, close };
}

/** Passes bytes on and adds no header, so to the server every caller is local. Each has a new address. */
export function openRawTunnel(server) {
  return listen(
    createServer((socket) => {
      const inner = connect(server.port, '127.0.0.1').on('error', () => socket.destroy());
      socket.on('close', () => inner.destroy());
      socket.pipe(inner).pipe(socket);
    }),
  );
}

/** It `strips` the Upgrade header, as nginx does until told otherwise, or `refuses` a socket by itself. */
export function openProxyWithoutSockets(server, way) {
  const proxy = createHttpServer((incoming, outgoing) => {
    const { upgrade, connection, ...headers } = incoming.headers;
    if (upgrade !== undefined && way === 'refuses') return outgoing.writeHead(403).end();
    const target = { host: '127.0.0.1', port: server.port, method: incoming.method, path: incoming.url, headers };
    const inner = request(target, (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)));
    incoming.pipe(inner.on('error', () => outgoing.destroy()));
  });
  return listen(proxy);
}
